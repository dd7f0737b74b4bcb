"""A driver for `chunklab conform`, with a small region store in place of your library.

    java -jar chunklab.jar conform -- python3 driver.py

The store writes each record to free sectors and syncs it before the header names it, so it can promise everything.
"""
import base64, gzip, os, struct, sys, time, zlib

SECTOR = 4096
PACK = {1: gzip.compress, 2: zlib.compress, 3: bytes}
UNPACK = {1: gzip.decompress, 2: zlib.decompress, 3: bytes}


class Store:
    def __init__(self, folder):
        self.folder = folder

    def locate(self, x, z):
        """The region file, the sidecar, the slot, and the header's 1,024 entries."""
        path, table = f"{self.folder}/r.{x >> 5}.{z >> 5}.mca", b""
        if os.path.exists(path):
            with open(path, "rb") as file:
                table = file.read(SECTOR)
        return path, f"{self.folder}/c.{x}.{z}.mcc", (x & 31) + 32 * (z & 31), struct.unpack(">1024I", table.ljust(SECTOR, b"\0"))

    def read(self, x, z):
        path, sidecar, slot, entries = self.locate(x, z)
        if not entries[slot]:
            return None
        record = read_at(path, (entries[slot] >> 8) * SECTOR, (entries[slot] & 255) * SECTOR)
        length, kind = struct.unpack_from(">iB", record)
        if entries[slot] >> 8 < 2 or not 0 < length <= len(record) - 4:
            raise ValueError("damaged record")
        if kind & 127 not in UNPACK:
            raise ValueError("unknown compression")
        return UNPACK[kind & 127](read_at(sidecar, 0, -1) if kind & 128 else record[5:4 + length])

    def write(self, x, z, nbt):
        path, sidecar, slot, entries = self.locate(x, z)
        kind, payload = 2, zlib.compress(nbt)
        if len(payload) + 5 > 255 * SECTOR:
            old = read_at(path, (entries[slot] >> 8) * SECTOR + 4, 1) if entries[slot] else b""
            kind = old[0] if old >= b"\x80" else 128 + 2  # The old stub must fit the new sidecar until it is replaced.
            self.replace(sidecar, PACK[kind & 127](nbt))
            payload = b""
        if not os.path.exists(path) or not os.path.getsize(path):
            self.replace(path, bytes(2 * SECTOR))
        record = struct.pack(">iB", len(payload) + 1, kind) + payload
        count, first = -(-len(record) // SECTOR), 2
        for entry in sorted(filter(None, entries)):
            if entry >> 8 < first + count:
                first = max(first, (entry >> 8) + (entry & 255))
        write_synced(path, {first * SECTOR: record.ljust(count * SECTOR, b"\0")})
        self.point(path, slot, first << 8 | count, None if kind & 128 else sidecar)

    def delete(self, x, z):
        path, sidecar, slot, entries = self.locate(x, z)
        if entries[slot]:
            self.point(path, slot, 0, sidecar)

    def point(self, path, slot, entry, unneeded):
        write_synced(path, {4 * slot: struct.pack(">I", entry), SECTOR + 4 * slot: struct.pack(">I", int(time.time()))})
        if unneeded and os.path.exists(unneeded):
            os.remove(unneeded)

    def replace(self, path, data):
        write_synced(path + ".tmp", {0: data}, "wb")
        os.replace(path + ".tmp", path)
        if os.name == "posix":
            folder = os.open(self.folder, os.O_RDONLY)
            os.fsync(folder)
            os.close(folder)


def read_at(path, position, size):
    with open(path, "rb") as file:
        file.seek(position)
        return file.read(size)


def write_synced(path, pieces, mode="r+b"):
    with open(path, mode) as file:
        for position, data in pieces.items():
            file.seek(position)
            file.write(data)
        file.flush()
        os.fsync(file.fileno())


# The driver itself. This is all that you need to write around your own library.
for line in sys.stdin.buffer:
    request, _, rest = line.decode().rstrip("\n").partition(" ")
    words, answer = rest.split(" "), "ok"
    try:
        if request == "hello":
            answer = "ok write delete kill-safe durable"
        elif request == "open":
            store = Store(rest)
        elif request == "read":
            nbt = store.read(int(words[0]), int(words[1]))
            answer = "absent" if nbt is None else "ok " + base64.b64encode(nbt).decode()
        elif request == "write":
            store.write(int(words[0]), int(words[1]), base64.b64decode(words[2]))
        elif request == "delete":
            store.delete(int(words[0]), int(words[1]))
        # This store holds nothing back, so flush and close have nothing to do.
    except Exception as refusal:
        answer = "error " + ascii(refusal)
    print(answer, flush=True)
