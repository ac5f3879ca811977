"""The same points in each format and packing, and the files that are refused."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import struct
import tarfile
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from arro3.core import Array, DataType, Table, fixed_size_list_array
from arro3.io import write_parquet
from scipy.io import savemat
from scipy.sparse import csc_array

from engine.model import LessonError
from engine.tables import limits
from engine.tables.choices import AmbiguousTable
from main import main
from tests.engine.tables.samples import CLEAN, POINTS, points, read

WORKBOOK = (Path(__file__).parent / "fixtures" / "days.xlsx").read_bytes()
NAMES = "humidity", "temperature", "rain"
X, Y = np.array(POINTS)[:, :2], np.array(POINTS)[:, 2].astype(int)
COLUMNS = dict(zip(NAMES, (*X.T.tolist(), Y.tolist()), strict=True))
RECORDS = [dict(zip(NAMES, (x, y, bool(label)), strict=True)) for x, y, label in POINTS]
CSV = CLEAN.encode()


def written(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


def mat(compress=True, **arrays):
    return written(lambda stream: savemat(stream, arrays, do_compression=compress))


def npz(**arrays):
    return written(lambda stream: np.savez_compressed(stream, **arrays))


def npy(array):
    return written(lambda stream: np.save(stream, array))


def parquet(**columns):
    arrays = {
        name: Array.from_numpy(np.ascontiguousarray(cells))
        if isinstance(cells, np.ndarray)
        else cells
        for name, cells in columns.items()
    }
    table = Table.from_pydict(arrays)
    return written(lambda stream: write_parquet(table, stream, compression="zstd(3)"))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    def write(stream):
        with zipfile.ZipFile(stream, "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, content)

    return written(write)


def tar(stream):
    with tarfile.open(fileobj=stream, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("days.csv"), io.BytesIO())


def as_json(value):
    return json.dumps(value, indent=1).encode()


def lines(form):
    return "".join(form.format(*point, sign=2 * point[2] - 1) + "\n" for point in POINTS).encode()


@pytest.fixture
def file(tmp_path):
    """Writes a file whose name does not give its format away."""

    def write(content):
        (path := tmp_path / "days").write_bytes(content)
        return path

    return write


SAME = {
    "mat": mat(X=X, y=Y[:, None], rate=0.1, note="made up"),
    "mat, uncompressed and labels first": mat(False, y=Y, X=X),
    "mat, a column for each point": mat(X=X.T, y=Y),
    "mat, one matrix": mat(data=np.array(POINTS)),
    "mat, vectors": mat(label=Y == 1, x=X[:, 0], y=X[:, 1]),
    "mat, vectors in their order": mat(x=X[:, 0], y=X[:, 1], wet=Y),
    "mat, struct": mat(train={"X": X, "y": Y}),
    "mat, sparse": mat(X=csc_array(X), y=Y),
    "mat, cells of words": mat(meas=X, wet=np.array(["no", "yes"], dtype=object)[Y]),
    "octave text": b"# Created by Octave 9.2.0\n# name: X\n# type: matrix\n# rows: 6\n"
    + b"# columns: 2\n"
    + lines(" {} {}")
    + b"\n\n# name: y\n# type: bool matrix\n# rows: 6\n# columns: 1\n"
    + lines(" {2}"),
    "npz": npz(y=Y, X=X),
    "npz, 32 bits": npz(X=X.astype(np.float32), y=Y == 1),
    "npz, unnamed": written(lambda stream: np.savez(stream, X, Y)),
    "npz, as scikit-learn has it": npz(data=X, target=Y, feature_names=np.array(["a", "b"])),
    "npz, bytes": npz(X=X, y=np.array([b"no", b"yes"])[Y]),
    "npy": npy(np.array(POINTS)),
    "npy, structured": npy(np.array(POINTS, dtype=[(name, "f8") for name in NAMES])),
    "libsvm": lines("{sign:+} 1:{0} 2:{1} "),
    "libsvm, from 0": b"# dumped\n" + lines("{2} qid:7 0:{0} 1:{1} # note"),
    "json records": as_json(RECORDS),
    "json in a fence": b"```json\n// made up\n" + as_json(RECORDS) + b"\n```\n",
    "json in utf-16": json.dumps(RECORDS).encode("utf_16"),
    "json, wrapped": as_json({"source": "roof", "result": {"rows": RECORDS}}),
    "json, nested": as_json([{"at": {"h": x, "t": y}, "wet": wet} for x, y, wet in POINTS]),
    "json, lists as features": as_json({"X": X.tolist(), "y": Y.tolist()}),
    "json columns": as_json(COLUMNS),
    "json rows": as_json([NAMES, *POINTS]),
    "json, pandas columns": as_json({name: dict(enumerate(c)) for name, c in COLUMNS.items()}),
    "json, pandas index": as_json(dict(enumerate(RECORDS))),
    "json, pandas split": as_json({"columns": NAMES, "index": list(range(6)), "data": POINTS}),
    "json, pandas table": as_json({"schema": {"fields": [{"name": "a"}]}, "data": RECORDS}),
    "json lines": "\r\n".join(map(json.dumps, RECORDS)).encode(),
    "json lines of lists": lines("[{}, {}, {}]"),
    "parquet": parquet(a=X[:, 0].astype(np.float32), b=X[:, 1], wet=Y == 1),
    "parquet, categories": parquet(
        a=X[:, 0],
        b=X[:, 1],
        embedding=fixed_size_list_array(Array.from_numpy(X.ravel()), 2),
        wet=Array([("no", "yes")[label] for label in Y], DataType.string()).cast(
            DataType.dictionary(DataType.int32(), DataType.string())
        ),
    ),
    "gzip": gzip.compress(CSV),
    "bzip2": bz2.compress(lines("{2} 1:{0} 2:{1}")),
    "xz": lzma.compress(as_json(RECORDS)),
    "zip": zipped({"a/": "", "a/days.csv": CSV, "__MACOSX/a/._days.csv": "?", "README.txt": CSV}),
    "zip of a gzip": zipped({"days.csv.gz": gzip.compress(CSV), "paper.pdf": "%PDF-1.4"}),
    "csv with a title in brackets": b"[Data]\n" + CSV,
    "csv with a column PAR1": CSV.replace(b"humidity", b"PAR1"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_every_format_gives_the_same_points(file, content):
    imported = read(file(content), "1", "2", "3")
    assert (points(imported), imported.points.skipped) == (POINTS, 0)


def test_a_workbook_is_read_within_an_archive(file):
    assert points(read(file(zipped({"days.xlsx": WORKBOOK})))) == POINTS


def test_arrays_name_their_columns(file):
    imported = read(file(mat(X_train=X, y_train=Y)), "X_train1", "X_train2", "y_train")
    assert points(imported) == POINTS
    assert (imported.points.names.positive, imported.points.names.negative) == (
        "label 1",
        "label 0",
    )


def test_each_set_of_arrays_is_a_sheet(file):
    path = file(mat(X=X, y=Y, Xval=X + 1, yval=1 - Y))
    assert points(read(path, "X1", "X2", "y")) == POINTS
    assert points(read(path, "1", "2", "3", sheet="Xval, yval"))[0] == (81.5, 13.25, 0)
    with pytest.raises(AmbiguousTable, match=r"several sheets .* “X, y”, “Xval, yval”"):
        read(path, "1", "2", "3")


def test_each_list_of_json_records_is_a_sheet(file):
    path = file(as_json({"train": RECORDS, "test": RECORDS[::-1]}))
    assert points(read(path, sheet="test")) == POINTS[::-1]


def test_libsvm_leaves_zeros_out(file):
    path = file(b"1 1:5 3:2\n-1 2:7\n-1\n")
    assert points(read(path, "1", "3", "4")) == [(5, 2, 1), (0, 0, 0), (0, 0, 0)]


def test_a_record_with_a_null_or_without_a_field_is_skipped(file):
    records = [{"rain": True}, *RECORDS, RECORDS[0] | {"rain": None}]
    imported = read(file(as_json(records)))
    assert points(imported) == POINTS
    assert imported.points.remarks() == [
        "Skipped 2 rows for gaps: records 1 (humidity, temperature), 8 (rain)."
    ]


def test_a_record_is_never_taken_for_a_note_or_a_total(file):
    records = [{"name": "Total", "size": "1,5"} | record for record in RECORDS]
    records[0] |= {"name": "# first", "humidity": 1.234}
    assert points(read(file(as_json(records)))) == [(1.234, 12.25, 1), *POINTS[1:]]


def test_half_a_character_in_json_cannot_spoil_the_lesson(file):
    path = file(b'[{"a\\ud800": 1, "b": 2, "c": 1}]')
    assert read(path, "1", "2", "3").lesson.scenes[0].space.x.name == "a?"


def test_an_archive_yields_the_one_file_that_has_the_columns(file):
    imported = read(file(zipped({"test.csv": "a,b\n1,2\n" * 99, "train.csv": CSV})))
    assert points(imported) == POINTS
    assert imported.points.remarks() == ["The table is train.csv, from the zip archive."]


def test_the_command_asks_which_of_two_like_files_to_read(file, tmp_path, capsys):
    path = file(zipped({"d/a.csv": CSV, "d/b.csv": CSV + b"1,2,no\n"}))
    words = ["import", str(path), "--x=1", "--y=2", "--label=3", "-o", str(tmp_path / "l.vslab")]
    assert main(words) == 2
    assert "“d/b.csv”, “d/a.csv” (--member)" in capsys.readouterr().err
    assert main([*words, "--member", "a.csv", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"] == 6


def test_a_packed_table_lends_the_lesson_its_bare_name(tmp_path):
    (path := tmp_path / "week 3.1.csv.gz").write_bytes(gzip.compress(CSV))
    assert read(path).lesson.title == "week 3.1"


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_nothing_is_unpickled(file, tmp_path):
    trap = Trap(tmp_path / "sprung")
    objects = np.array([trap] * 6)
    for content in pickle.dumps(trap), npy(objects), npz(X=X, y=objects):
        with pytest.raises(LessonError, match=r"pickle.*run code"):
            read(file(content), "1", "2", "3")
    assert not trap.path.exists()


def with_password(archive):
    flags = archive.index(b"PK\x01\x02") + 8
    return archive[:flags] + b"\x01" + archive[flags + 1 :]


REFUSED = [
    ("an R data file", gzip.compress(b"RDX3\nX\n\0\0\0\3")),
    ("an R data file", lzma.compress(b"X\n\0\0\0\3\0\4")),
    ("a PDF document", b"%PDF-1.7\n1 0 obj\n2 0 obj\n"),
    ("paper.pdf in the zip archive is a PDF", zipped({"paper.pdf": "%PDF-1.7"})),
    ("MATLAB 7.3 file.*-v7", b"MATLAB 7.3 MAT-file, Platform: GLNXA64"),
    ("a Word document", zipped({"[Content_Types].xml": "", "word/document.xml": ""})),
    ("a Word document", b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf_16_le")),
    ("with a password", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf_16_le")),
    ("a picture", b"\x89PNG\r\n\x1a\n"),
    ("a web page", b"\n<!DOCTYPE html>\n<p>1 2 0\n3 4 1"),
    ("a tar archive", gzip.compress(written(tar))),
    ("a binary file", bytes(range(256))),
    ("is a lesson", as_json({"format": 1, "scenes": [{}]})),
    ("JSON holds no table", as_json({"name": "days"})),
    ("line 3, column 1: this is not valid JSON", b'{"a": 1, "b": 2}\n{"a": 3,\n'),
    ("nested too deeply", b"[" * 100_000),
    ("record 2 is not an object", b'[{"a": 1, "b": 2}, 3]'),
    ("line 2: “1 1:2 7” is not a label", b"1 1:2 2:3\n1 1:2 7\n0 1:4 2:5\n"),
    ("no matrix.*images .3 dimensions", npz(images=np.zeros((4, 3, 3)))),
    ("holds no table", zipped({})),
    ("holds another one", zipped({"inner.zip": zipped({"days.csv": CSV})})),
    ("has a password", with_password(zipped({"days.csv": CSV}))),
    ("rare method", zipped({"days.csv": CSV}, zipfile.ZIP_BZIP2)),
    ("packed many times", gzip.compress(gzip.compress(gzip.compress(gzip.compress(CSV))))),
    ("at most 20,000 columns", b"1 1:2 999999999:1\n"),
    ("million cells", mat(X=csc_array((10**6, 10**3)))),
]


@pytest.mark.parametrize(("message", "content"), REFUSED, ids=[case[0] for case in REFUSED])
def test_what_is_not_read_is_refused_as_what_it_is(file, message, content):
    with pytest.raises(LessonError, match=message):
        read(file(content), "1", "2", "3")


@pytest.mark.parametrize(
    ("form", "kind"),
    [
        ("mat", "MATLAB file"),
        ("octave text", "Octave file"),
        ("npy", "NumPy file"),
        ("npz", "zip archive"),
        ("zip", "zip archive"),
        ("gzip", "gzip file"),
        ("bzip2", "bzip2 file"),
        ("xz", "xz file"),
        ("parquet", "Parquet file"),
    ],
)
def test_a_file_cut_short_is_called_damaged(file, form, kind):
    with pytest.raises(LessonError, match=f"this {kind}.* is damaged"):
        read(file(SAME[form][:-10]), "1", "2", "3")


@pytest.mark.parametrize("is_compressed", [False, True])
def test_a_mat_file_that_crashes_scipy_is_called_damaged(file, is_compressed):
    doubles, unknown = (struct.pack("=II", kind, X.nbytes) for kind in (9, 0))
    content = mat(False, X=X).replace(doubles, unknown)
    if is_compressed:
        packed = zlib.compress(content[128:])
        content = content[:128] + struct.pack("=II", 15, len(packed)) + packed
    with pytest.raises(LessonError, match="MATLAB file is damaged"):
        read(file(content), "1", "2", "3")


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", [0xD800, 0x110000])
def test_a_number_that_is_no_letter_becomes_a_replacement_sign(file, code, order):
    words = np.where(Y, ord("a"), code).astype(f"{order}u4").view(f"{order}U1")
    imported = read(file(npz(X=X, y=words)), "1", "2", "3", "a")
    assert (points(imported), imported.points.names.negative) == (POINTS, "\ufffd")


@pytest.mark.parametrize("kind", [DataType.binary(), DataType.binary(3), DataType.large_binary()])
def test_a_parquet_column_of_raw_bytes_is_left_out_and_named(file, kind):
    blobs = Array([b"\xff\xd8\0"] * 6, kind)
    words = Array([(b"no", b"yes")[label] for label in Y], DataType.binary())
    imported = read(file(parquet(a=X[:, 0], photo=blobs, b=X[:, 1], wet=words)), "a", "b", "wet")
    assert points(imported) == POINTS
    assert imported.points.remarks() == ["Not read: photo (neither numbers nor text)."]
    with pytest.raises(LessonError, match="no column holds numbers or text"):
        read(file(parquet(photo=blobs)))


@pytest.mark.parametrize("zone", [None, "UTC", "Europe/Berlin"])
def test_parquet_times_become_days(file, zone):
    seconds = Array([19_000 * 86400 + 43200 * n for n in range(6)], DataType.int64())
    times = seconds.cast(DataType.timestamp("s", tz=zone))
    imported = read(file(parquet(at=times, b=X[:, 1], wet=Y)), "at", "b", "wet")
    assert np.diff([x for x, _, _ in points(imported)]) == pytest.approx([0.5] * 5)


def test_a_panic_of_the_parquet_library_becomes_a_message(file):
    with pytest.raises(LessonError, match="Parquet file is damaged"):
        read(file(SAME["parquet"][:-60] + bytes(52) + SAME["parquet"][-8:]))


def test_a_parquet_file_that_aborts_its_library_is_called_damaged():
    with pytest.raises(LessonError, match="Parquet file is damaged"):
        read(Path(__file__).parent / "fixtures" / "aborts.parquet")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# name: X\n# type: matrix\n# rows: N\n# columns: 2\n1 2\n", "not a plain matrix"),
        ("@attribute a real\n@attribute b real\n@data\n{N 1}\n", "line 4 does not match"),
    ],
    ids=["octave", "arff"],
)
def test_a_count_with_thousands_of_digits_is_refused(text, cause):
    with pytest.raises(LessonError, match=cause):
        read(text.replace("N", "9" * 5000))


LIMIT = 2**20
LONG = CSV * (LIMIT // len(CSV) + 1)
ZEROS = np.zeros((LIMIT // 24, 2))
BOMBS = {
    "gzip": lambda: gzip.compress(LONG),
    "bzip2": lambda: bz2.compress(LONG),
    "xz": lambda: lzma.compress(LONG),
    "zip": lambda: zipped({"days.csv": LONG}),
    "gzip in zip": lambda: zipped({"days.gz": gzip.compress(LONG)}),
    "workbook": lambda: zipped({"[Content_Types].xml": "", "xl/sharedStrings.xml": LONG}),
    "npz": lambda: npz(X=ZEROS, Xtest=ZEROS),
    "mat": lambda: mat(X=ZEROS, Xtest=ZEROS),
    "mat struct": lambda: mat(data={"X": ZEROS, "Xtest": ZEROS}),
    "parquet": lambda: parquet(a=ZEROS.ravel(), b=ZEROS.ravel()),
    "parquet text": lambda: parquet(a=Array(["w" * 1000] * 2000, DataType.string())),
}


@pytest.mark.parametrize("make", BOMBS.values(), ids=BOMBS)
def test_the_size_limit_holds_after_unpacking(file, make, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", LIMIT)
    with pytest.raises(LessonError, match="at most 1 MB, and this one is larger once unpacked"):
        read(file(make()), "1", "2", "3")


@pytest.mark.parametrize("name", ["days.csv", "X.npy", "[Content_Types].xml"])
def test_a_zip_that_understates_a_size_is_damaged(file, name):
    archive = bytearray(zipped({name: LONG}))
    struct.pack_into("<I", archive, archive.index(b"PK\x01\x02") + 24, len(CSV))
    with pytest.raises(LessonError, match="damaged or incomplete"):
        read(file(bytes(archive)))
