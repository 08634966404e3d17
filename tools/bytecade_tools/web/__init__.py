"""The site: `page/` is the hardware, and `host/` runs beside the firmware on MicroPython."""
