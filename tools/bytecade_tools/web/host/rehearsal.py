"""What the nvm would hold if the board were switched off now.

A page that is closing cannot wait for its worker to save. So it always has this ready.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade


def _copied(value: object) -> object:
    if type(value) is tuple:
        return tuple([_copied(part) for part in value])
    return dict(value) if type(value) is dict else value


def rehearse(arcade: Arcade, nvm: bytearray) -> None:
    """Saves into `nvm`, and puts back all that the shell noted in doing so."""
    session = arcade.session
    owners = [arcade, arcade.device] + ([session, session.setup] if session else [])
    before = [(owner, dict(owner.__dict__)) for owner in owners]
    try:
        for owner, attributes in before:
            for name in attributes:
                setattr(owner, name, _copied(attributes[name]))
        arcade.device.nvm = nvm
        arcade.switch_off()
    finally:
        for owner, attributes in before:
            for name in set(owner.__dict__) - set(attributes):
                delattr(owner, name)
            for name in attributes:
                setattr(owner, name, attributes[name])
