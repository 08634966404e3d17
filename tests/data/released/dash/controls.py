from bytecade.buttons import A


class Controls:
    def __init__(self, options, present):
        pass

    def read(self, held):
        return 1 if held & A else 0
