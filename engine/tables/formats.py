"""The formats that are read. A file's content decides which it is, since suffixes often lie."""

from collections.abc import Callable

from engine.model import LessonError
from engine.tables import refusals
from engine.tables.choices import ENCODINGS, ReadOptions
from engine.tables.file import TableFile
from engine.tables.readers import arff, array_files, json_records, libsvm, parquet, workbook
from engine.tables.readers.delimited import Delimited
from engine.tables.source import RowSource

# Each reader stands under its test of a file. The first that recognises a file reads it.
Readers = dict[Callable[[TableFile], bool], Callable[[TableFile, ReadOptions], RowSource]]
BINARY_FORMATS: Readers = {
    workbook.recognises: workbook.Workbook,
    array_files.is_numpy: array_files.read_numpy,
    array_files.is_matlab: array_files.read_matlab,
    parquet.recognises: parquet.Parquet,
}
TEXT_FORMATS: Readers = {
    array_files.is_octave: array_files.read_octave,
    json_records.recognises: json_records.JsonRecords,
    arff.recognises: arff.Arff,
    libsvm.recognises: libsvm.Libsvm,
}


def open_source(file: TableFile, options: ReadOptions) -> RowSource:
    if not file.content:
        raise LessonError("the table is empty")
    refusals.refuse_other_formats(file)
    binary = next((read for fits, read in BINARY_FORMATS.items() if fits(file)), None)
    if not binary:
        refusals.refuse_binary(file)
    read = binary or next((read for fits, read in TEXT_FORMATS.items() if fits(file)), Delimited)
    source = read(file, options)
    if len(file.members) > 1:
        source.remarks += (f"The table is {file.member}, from the zip archive.",)
    if not binary:
        source.encoding = file.encoding
        # A table has so few letters that a code page is never more than a guess.
        if not (file.chosen_encoding or file.encoding.startswith("utf")):
            source.remarks += (
                f"The encoding was guessed to be {ENCODINGS[file.encoding]}. "
                "If letters look wrong, choose another.",
            )
    return source
