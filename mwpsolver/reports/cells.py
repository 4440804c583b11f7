"""The name that the commands import."""

from mwpsolver.reports.tables.cells import spreadsheet_safe

__all__ = ["spreadsheet_safe"]
