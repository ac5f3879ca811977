"""The typesetter's JavaScript, which `build_hook.py` bundles with MathJax at installation."""

import hashlib
from pathlib import Path

HERE = Path(__file__).parent
BUILT = HERE / "built"


def sources() -> list[Path]:
    return sorted([*HERE.glob("*.js"), *HERE.glob("*.json")])


def bundle() -> Path:
    """Where the bundle of the present sources belongs. A stale bundle has another name."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources()))
    return BUILT / f"typesetter-{digest.hexdigest()[:16]}.js"
