# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Packs the package for pip, as PEP 517 asks.

pip would have to download any other backend, and a board often has no network.
"""

import base64
import hashlib
import io
import re
import tarfile
import zipfile
from pathlib import Path

VERSION = re.findall('__version__ = "(.*)"', Path("aiectr/__init__.py").read_text())[0]
NAME = f"aiectr-{VERSION}"
SOURCES = [*sorted(Path("aiectr").glob("*.py")), Path("aiectr/py.typed")]
METADATA = f"""Metadata-Version: 2.1
Name: aiectr
Version: {VERSION}
Summary: Reads AMD AI Engine counters, and says what limits a design
License: GPL-2.0-only OR MIT
Requires-Python: >=3.9
""".encode()
WHEEL = b"Wheel-Version: 1.0\nGenerator: aiectr\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    files = {str(path): path.read_bytes() for path in SOURCES}
    files |= {f"{NAME}.dist-info/METADATA": METADATA, f"{NAME}.dist-info/WHEEL": WHEEL}
    record = ""
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(data)}\n"
    files[f"{NAME}.dist-info/RECORD"] = f"{record}{NAME}.dist-info/RECORD,,\n".encode()

    path = Path(wheel_directory, f"{NAME}-py3-none-any.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data)
    return path.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz") as sdist:
        for source in *SOURCES, Path("backend.py"), Path("pyproject.toml"):
            sdist.add(source, f"{NAME}/{source}")
        info = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        info.size = len(METADATA)
        sdist.addfile(info, io.BytesIO(METADATA))
    return path.name
