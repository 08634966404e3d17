TITLE = "<b>DOT</b>"
