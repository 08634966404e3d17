"""What each real board has. These facts come from CircuitPython's source and the makers' own code,
never from our profiles, so that a wrong profile fails a test."""

from dataclasses import asdict, dataclass, field, replace
from typing import Literal

_COMMON = (
    "__future__ array board busdisplay busio digitalio displayio fourwire gc keypad "
    "microcontroller os struct sys terminalio time traceback pwmio"
)
_CIRCUITPYTHON = _COMMON + " analogio audiocore supervisor"
_FULL = _CIRCUITPYTHON + " alarm binascii bitmaptools watchdog"
_RP2 = _FULL + " audiobusio audiopwmio rp2pio synthio"
_RP2350 = _RP2.replace(" alarm", "")
_SAMD51 = _FULL + " audioio synthio"
_PLATFORMS = {
    "rp2": "RP2040",
    "samd51": "MicroChip SAMD51",
    "esp": "Espressif",
    "file": "linux",
    "none": "STM32",
}


@dataclass(frozen=True)
class Button:
    label: str
    place: str
    """Where it is on the body, named for what a player expects of a button there."""
    pin: str = ""
    """Pressed reads low. With no pin, it is on the shift register or the stick."""
    seat: int = 0


@dataclass(frozen=True)
class Hat:
    """An ST7789 on the board's pins."""

    clock: str
    mosi: str
    select: str
    """Empty where the operating system drives it, and holds its pin."""
    command: str
    rotation: int
    """What Adafruit's driver needs, with rowstart 80, for an upright picture."""


@dataclass(frozen=True)
class Turn:
    """How the firmware starts a display that is mounted on its side."""

    madctl: int
    rotation: int
    """displayio's, which does not apply to what is sent straight to the bus."""


@dataclass(frozen=True)
class Model:
    board_id: str
    size: tuple[int, int]
    bus_mhz: float
    modules: str
    pins: str
    """NAME=PIN for each name in `board`. A pin that the firmware holds ends in `!`."""
    buttons: tuple[Button, ...]
    nvm: str = "rp2"
    speaker: tuple[str, ...] = ()
    speaker_enable: str = ""
    battery: tuple[str, int] = ("", 0)
    battery_drop_mv: int = 0
    """What a diode takes before the divider."""
    uart: tuple[str, ...] = ()
    shift_register: tuple[str, ...] = ()
    """Clock, data and latch. Its keys are the first of `buttons`, and read high when pressed."""
    stick: tuple[str, ...] = ()
    hat: Hat | None = None
    turn: Turn | None = None
    madctl: int | None = None
    """What the firmware sets in a built-in ST7789 or ILI9341."""
    backlight: Literal["dims", "switches", "fixed"] = "dims"
    """displayio can only switch a backlight whose pin has no timer."""
    backlight_gpio: int | None = None
    """On an RP2, this takes a PWM channel."""
    ready_audio: dict[str, str] = field(default_factory=dict)
    audio_buffer: int = 256
    """How many samples are made at once. A note can change only between two buffers."""
    polyphony: int = 12
    """How many notes `synthio` can play at once."""
    mpy_version: int | None = 6
    """The format of compiled files that the firmware reads. Blinka has none."""
    colour: int = 0x2B2F3A

    @property
    def on_blinka(self) -> bool:
        return self.mpy_version is None

    @property
    def platform(self) -> str:
        """`sys.platform`, of which the firmware needs only the family."""
        return _PLATFORMS[self.nvm]

    def facts(self) -> dict[str, object]:
        """As plain data, for `portable.circuit.model_of`."""
        return asdict(self) | {"on_blinka": self.on_blinka}


def _pad(prefix: str) -> tuple[Button, ...]:
    return tuple(
        Button(name.title(), name, prefix + name.upper())
        for name in ("left", "right", "up", "down")
    )


def _buttons(text: str) -> tuple[Button, ...]:
    """From words of the form label:place:pin."""
    parts = [(word + ":").split(":") for word in text.split()]
    return tuple(Button(label, place, pin) for label, place, pin, *_ in parts)


def _gpio(text: str) -> str:
    return text.replace("=", "=GPIO")


_ARCADA = (
    "A0=PA02 A6=PB01 SPEAKER=PA02 SPEAKER_ENABLE=PA27 BUTTON_LATCH=PB00 BUTTON_OUT=PB30 "
    "BUTTON_CLOCK=PB31 TX=PB16 RX=PB17 LED=PA23 NEOPIXEL=PA15 TFT_LITE=PA01! TFT_DC=PB05!"
)
_REGISTER = ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH")
_ARCADA_KEYS = _buttons("B:b A:a Start:menu Select:c Right:right Down:down Up:up Left:left")
_PICO_KEYS = _pad("SW_") + _buttons("A:a:SW_A B:b:SW_B X:menu:SW_X Y:c:SW_Y")
_UGAME_KEYS = _pad("BUTTON_") + _buttons("O:a:BUTTON_O X:b:BUTTON_X Z:menu:BUTTON_Z")
_DESKTOP_KEYS = tuple(
    Button(place.capitalize(), place, f"P{seat + 1}_{place.upper()}", seat)
    for seat in range(4)
    for place in (
        "left right up down a b c drop"
        + ("" if seat else " menu turn_x turn_y turn_z back_x back_y back_z")
    ).split()
)


def _arcada(board_id: str, colour: int, stick: tuple[str, ...] = ()) -> Model:
    return Model(
        board_id, (160, 128), 24, _SAMD51,
        _ARCADA + (" JOYSTICK_X=PB07 JOYSTICK_Y=PB06" if stick else ""), _ARCADA_KEYS,
        nvm="samd51", speaker=("SPEAKER",), speaker_enable="SPEAKER_ENABLE", battery=("A6", 2),
        uart=("TX", "RX"), shift_register=_REGISTER, stick=stick, colour=colour,
    )  # fmt: skip


def _rp2350(model: Model) -> Model:
    return replace(model, modules=_RP2350)


def _pico(board_id: str, bus_mhz: float, wireless: bool = False) -> Model:
    radios = (23, 24, 25) if wireless else ()
    return Model(
        board_id, (240, 240), bus_mhz, _RP2,
        " ".join(f"GP{n}=GPIO{n}" for n in range(29) if n not in radios),
        _buttons(
            "Left:left:GP16 Right:right:GP20 Up:up:GP2 Down:down:GP18 Push:drop:GP3 "
            "A:a:GP15 B:b:GP17 X:c:GP19 Y:menu:GP21"
        ),
        uart=("GP0", "GP1"), hat=Hat("GP10", "GP11", "GP9", "GP8", 270), colour=0x1F4E8C,
    )  # fmt: skip


MODELS = {
    "desktop": Model(
        "desktop", (320, 240), 31.25, _RP2,
        " ".join(f"{n}={n}" for n in [b.pin for b in _DESKTOP_KEYS] + ["SPEAKER", "TX", "RX"]),
        _DESKTOP_KEYS, speaker=("SPEAKER",), ready_audio={"BUZZ": "SPEAKER"}, uart=("TX", "RX"),
        madctl=0x60,
    ),
    "pybadge": _arcada("pybadge", 0x22252B),
    "pygamer": _arcada("pygamer", 0x33264D, ("JOYSTICK_X", "JOYSTICK_Y")),
    "pimoroni_picosystem": Model(
        "pimoroni_picosystem", (240, 240), 31.25, _RP2,
        _gpio(
            "TX=0 RX=1 VBUS_DETECT=2 LCD_DC=9! AUDIO=11 BACKLIGHT=12! LED_G=13 LED_R=14 LED_B=15 "
            "SW_Y=16 SW_X=17 SW_A=18 SW_B=19 SW_DOWN=20 SW_RIGHT=21 SW_LEFT=22 SW_UP=23 "
            "CHARGE_STAT=24 BAT_SENSE=26"
        ),
        _PICO_KEYS, speaker=("AUDIO",), battery=("BAT_SENSE", 3), uart=("TX", "RX"),
        backlight_gpio=12, madctl=0x04, colour=0x1B1B1F,
    ),
    "pajenicko_picopad": Model(
        "pajenicko_picopad", (320, 240), 31.25, _RP2,
        _gpio(
            "TX=0 RX=1 SW_RIGHT=2 SW_LEFT=3 SW_UP=4 SW_DOWN=5 SW_B=6 SW_A=7 SW_Y=8 SW_X=9 AUDIO=15 "
            "LCD_BL=16! LCD_DC=17! GP22=22 BAT_SENSE=29"
        ),
        _PICO_KEYS, speaker=("AUDIO",), battery=("BAT_SENSE", 3), uart=("TX", "RX"),
        battery_drop_mv=311, backlight_gpio=16, madctl=0x60, colour=0x5A2430,
    ),
    "ugame22": Model(
        "ugame22", (320, 240), 62.5, _RP2,
        _gpio(
            "BUTTON_Z=0 TFT_DC=4! BUTTON_X=6 BUTTON_DOWN=7 BUTTON_O=8 BUTTON_RIGHT=9 BUTTON_UP=10 "
            "BUTTON_LEFT=11 GAIN=22 I2S_DIN=23 I2S_BCLK=24 I2S_LRCLK=25"
        ),
        _UGAME_KEYS, speaker=("I2S_BCLK", "I2S_LRCLK", "I2S_DIN"), backlight="fixed", madctl=0x38,
    ),
    "deshipu_ugame_s3": Model(
        "deshipu_ugame_s3", (320, 240), 40, _FULL + " audiobusio synthio",
        _gpio(
            "P1=43 P2=44 BUTTON_LEFT=1 BUTTON_UP=2 BUTTON_RIGHT=42 BUTTON_DOWN=41 BUTTON_X=0 "
            "BUTTON_O=48 BUTTON_Z=47 BATTERY=8 AUDIO_BCLK=15 AUDIO_LRCLK=16 AUDIO_DATA=17 "
            "AUDIO_GAIN=18 TFT_DC=9! TFT_BACKLIGHT=21!"
        ),
        _UGAME_KEYS, nvm="esp", speaker=("AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DATA"),
        battery=("BATTERY", 2), uart=("P1", "P2"), audio_buffer=1023, madctl=0x38,
    ),
    "seeeduino_wio_terminal": Model(
        "seeeduino_wio_terminal", (320, 240), 24, _FULL + " audioio",
        "TX=PB26 RX=PB27 SWITCH_UP=PD20 SWITCH_LEFT=PD12 SWITCH_RIGHT=PD09 SWITCH_DOWN=PD08 "
        "SWITCH_PRESS=PD10 BUTTON_1=PC26 BUTTON_2=PC27 BUTTON_3=PC28 BUZZER=PD11 DAC0=PA02 "
        "TFT_DC=PC06! TFT_BACKLIGHT=PC05!",
        _pad("SWITCH_")
        + _buttons("Top2:a:BUTTON_2 Top3:b:BUTTON_3 Top1:menu:BUTTON_1 Push:a:SWITCH_PRESS"),
        nvm="samd51", speaker=("BUZZER",), uart=("TX", "RX"), backlight="switches",
        madctl=0xE8, colour=0x6B7078,
    ),
    "tinycircuits_thumby_color": Model(
        "tinycircuits_thumby_color", (128, 128), 75, _RP2350,
        _gpio(
            "BUTTON_LEFT=0 BUTTON_UP=1 BUTTON_RIGHT=2 BUTTON_DOWN=3 RUMBLE=5 BUTTON_BUMPER_LEFT=6 "
            "LCD_BACKLIGHT=7! SPEAKER_ENABLE=20 BUTTON_A=21 BUTTON_BUMPER_RIGHT=22 SPEAKER=23 "
            "CHARGE_STAT=24 BUTTON_B=25 BUTTON_MENU=26 VOLTAGE_MONITOR=29"
        ),
        _pad("BUTTON_")
        + _buttons(
            "A:a:BUTTON_A B:b:BUTTON_B Menu:menu:BUTTON_MENU L:c:BUTTON_BUMPER_LEFT "
            "R:drop:BUTTON_BUMPER_RIGHT"
        ),
        speaker=("SPEAKER",), speaker_enable="SPEAKER_ENABLE", battery=("VOLTAGE_MONITOR", 2),
        backlight_gpio=7, colour=0x4B3A82,
    ),
    "hack_club_sprig": Model(
        "hack_club_sprig", (160, 128), 20.83, _RP2,
        _gpio(
            "GP0=0 GP1=1 BLUE_LED=4 BUTTON_W=5 BUTTON_A=6 BUTTON_S=7 BUTTON_D=8 AUDIO_DIN=9 "
            "AUDIO_BCLK=10 AUDIO_LRCLK=11 BUTTON_I=12 BUTTON_J=13 BUTTON_K=14 BUTTON_L=15 "
            "TFT_LITE=17! TFT_DC=22! WHITE_LED=28 VOLTAGE_MONITOR=29"
        ),
        _buttons(
            "A:left:BUTTON_A D:right:BUTTON_D W:up:BUTTON_W S:down:BUTTON_S "
            "L:a:BUTTON_L K:b:BUTTON_K J:c:BUTTON_J I:menu:BUTTON_I"
        ),
        speaker=("AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DIN"), uart=("GP0", "GP1"),
        turn=Turn(0xC0, 270), backlight_gpio=17, colour=0x14603A,
    ),
    # The bus runs at an even fraction of the chip's clock: 125 MHz, or 150 on an RP2350.
    "raspberry_pi_pico": _pico("raspberry_pi_pico", 62.5),
    "raspberry_pi_pico_w": _pico("raspberry_pi_pico_w", 62.5, wireless=True),
    "raspberry_pi_pico2": _rp2350(_pico("raspberry_pi_pico2", 37.5)),
    "raspberry_pi_pico2_w": _rp2350(_pico("raspberry_pi_pico2_w", 37.5, wireless=True)),
    "raspberry_pi_bonnet": Model(
        "RASPBERRY_PI_4B", (240, 240), 24, _COMMON + " binascii bitmaptools",
        "SCK=BCM11 MOSI=BCM10 CE0=BCM8! CE1=BCM7! D8=BCM8! D7=BCM7! "
        + " ".join(f"D{n}=BCM{n}" for n in range(28) if n not in (7, 8)),
        _buttons("Left:left:D27 Right:right:D23 Up:up:D17 Down:down:D22 Push:menu:D4")
        + _buttons("5:a:D5 6:b:D6"),
        nvm="file", hat=Hat("SCK", "MOSI", "", "D25", 180), mpy_version=None, colour=0x1D4A34,
    ),
    "meowbit_v121": Model(
        "meowbit_v121", (160, 128), 21, _CIRCUITPYTHON + " audiopwmio synthio",
        "UP=PA06 DOWN=PA05 LEFT=PA07 RIGHT=PB02 BTNA=PB09 BTNB=PC03 MENU=PC15! JACK_SND=PB08!",
        _pad("") + _buttons("A:a:BTNA B:b:BTNB"),
        nvm="none", speaker=("JACK_SND",), ready_audio={"BUZZ": "JACK_SND"}, polyphony=2,
        colour=0x8C4A1F,
    ),
}  # fmt: skip
