"""Unpacks a submission that may be hostile. It makes nothing but plain files and folders, so no
entry can lead out of the target, and it counts what an entry costs before it writes it.
"""

from __future__ import annotations

import gzip
import os
import posixpath
import shutil
import tarfile
import zlib

MOST_BYTES = 512 << 20
MOST_ENTRIES = 10_000
MOST_DEPTH = 32
MOST_HEADER_BYTES = 64 << 10
PACKING = "in the folder of main.py, run tar -czf submission.tar.gz *"


class Refusal(Exception):
    """What is wrong with the archive."""


class Stream(gzip.GzipFile):
    """tarfile reads an extended header whole, whatever size it claims, and keeps them all."""

    in_file = False
    header_bytes = 0

    def read(self, size: int | None = -1) -> bytes:
        if not self.in_file:
            self.header_bytes += size or 0
            if not 0 <= (size or 0) <= MOST_HEADER_BYTES or self.header_bytes > MOST_ENTRIES << 11:
                raise Refusal("its headers are too long")
        return super().read(size)


class Unpacker:
    def __init__(self, target: str) -> None:
        self.target = target
        self.room = min(MOST_BYTES, shutil.disk_usage(target).free // 2)
        self.size = 0
        self.entries = 0
        self.folders = {"."}
        self.links: dict[str, str] = {}

    def count(self, size: int = 0) -> None:
        self.entries += 1
        self.size += size
        if self.entries > MOST_ENTRIES:
            raise Refusal(f"it has more than {MOST_ENTRIES:,} entries; give a folder instead")
        if size < 0 or self.size > MOST_BYTES:
            raise Refusal(f"it holds more than {MOST_BYTES >> 20} MiB; give a folder instead")
        if self.size > self.room:
            raise Refusal("it would take over half of the free space; set TMPDIR to a larger disk")

    def path(self, name: str) -> str:
        return os.path.join(self.target, name)

    def make_folder(self, name: str) -> None:
        if name and name not in self.folders:
            self.make_folder(posixpath.dirname(name))
            self.count()
            os.mkdir(self.path(name))
            self.folders.add(name)

    def add(self, archive: tarfile.TarFile, member: tarfile.TarInfo) -> None:
        name = inside(member.name, member)
        if member.isdir() and name not in self.folders:
            return self.make_folder(name)
        self.make_folder(posixpath.dirname(name))
        self.count(member.size)
        if member.issym() or member.islnk():
            start = posixpath.dirname(name) if member.issym() else ""
            source = inside(posixpath.join(start, member.linkname), member)
            if source != name:  # As tar stores a file that it was given twice.
                self.links[name] = source
        elif member.isreg():
            contents = archive.extractfile(member)
            assert contents is not None
            with open(self.path(name), "wb") as file:
                shutil.copyfileobj(contents, file)
            os.chmod(self.path(name), 0o700 if member.mode & 0o100 else 0o600)
        elif not member.isdir():
            raise Refusal(f"{member.name[:60]!a} is a device or a pipe; leave it out")

    def copy_links(self) -> None:
        for name, source in self.links.items():
            for _ in range(MOST_DEPTH):
                source = self.links.get(source, source)
            if not os.path.isfile(self.path(source)):
                raise Refusal(f"the link {name[:60]!a} leads to no file; pack with tar -h")
            self.entries -= 1
            self.count(os.path.getsize(self.path(source)))
            shutil.copy(self.path(source), self.path(name))


def inside(name: str, member: tarfile.TarInfo) -> str:
    name = posixpath.normpath(name)
    if name.split("/")[0] in ("", ".."):
        raise Refusal(f"{member.name[:60]!a} leads out of its folder; {PACKING}")
    if name.count("/") >= MOST_DEPTH:
        raise Refusal(f"{member.name[:60]!a} is more than {MOST_DEPTH} folders deep")
    return name


def unpack(path: str, target: str) -> None:
    """Into an empty folder, which then has a main.py. Raises a Refusal if not."""
    os.makedirs(target, exist_ok=True)  # A sandbox may have a /tmp of its own.
    unpacker = Unpacker(target)
    try:
        with Stream(path) as stream, tarfile.TarFile(fileobj=stream) as archive:
            for member in archive:
                stream.in_file = True
                unpacker.add(archive, member)
                stream.in_file = False
        unpacker.copy_links()
    except (gzip.BadGzipFile, tarfile.TarError, zlib.error, EOFError, ValueError, RecursionError):
        raise Refusal(f"it is damaged, or no .tar.gz; {PACKING}") from None
    except OSError as error:
        raise Refusal(error.strerror or str(error)) from None
    if not os.path.isfile(unpacker.path("main.py")):
        nested = [n for n in sorted(unpacker.folders) if os.path.isfile(f"{target}/{n}/main.py")]
        place = f", only in {nested[0][:40]!a}" if nested else ""
        raise Refusal(f"it has no main.py at its top{place}; {PACKING}")
