"""The `bytecade` command."""
