"""pygame, imported without its greeting or its warnings about its own packaging."""

import os
import warnings

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Two linked simulators cannot both have the focus.
os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import pygame
    from pygame._sdl2 import controller

__all__ = ["controller", "pygame"]
