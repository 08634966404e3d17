from bytecade.buttons import A


def text(device, settings, pause):
    return f"Press {device.label(A)} on the mark.\n{pause}"
