"""Bytecade's own games."""
