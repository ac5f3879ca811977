"""From a user's table to a lesson: source → table → columns → lesson."""

SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".arff"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
)
