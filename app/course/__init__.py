"""Presets, lessons and the glossary: the built-in ones, and those of an instructor's folder."""
