"""Sheets whose frames a file beside them describes."""
