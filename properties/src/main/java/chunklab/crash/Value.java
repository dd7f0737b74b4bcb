package chunklab.crash;

import static java.util.Objects.requireNonNull;

import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.sim.Contents;
import chunklab.sim.DiskState;
import chunklab.sim.DiskView;
import chunklab.sim.Fingerprint;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Something that a chunk can be. Every write has a version of its own, so a reader can tell exactly which it found.
 *
 * @param chunk an index into {@link #CHUNKS}
 */
record Value(int chunk, int version, Size size) {
    static final Path FOLDER = Path.of("/world/region").toAbsolutePath();
    static final Path FILE = FOLDER.resolve("r.0.0.mca");

    /** The workload's two, and one to try writing with. Their entries are in blocks that can land independently. */
    static final List<ChunkPos> CHUNKS = List.of(new ChunkPos(0, 0), new ChunkPos(0, 8), new ChunkPos(0, 16));

    static final List<Path> SIDECARS =
            CHUNKS.stream().map(pos -> PlainReader.sidecarOf(FILE, pos)).toList();
    static final int PROBE = 2;

    /** Knows each value by its bytes, and so decompresses nothing. */
    static final PlainReader<Value> READER = new PlainReader<>(FILE, new PlainReader.Decoder<>() {
        @Override
        public @Nullable Value record(int compressionId, byte[] payload) {
            return valueIf(identify(payload), compressionId);
        }

        @Override
        public @Nullable Value sidecar(int compressionId, DiskView.File file) {
            return valueIf(identify((Contents) file), compressionId);
        }
    });

    private static final Map<Stored, Payload> PAYLOADS = new ConcurrentHashMap<>();
    private static final Map<ByteBuffer, Stored> BY_RECORD = new ConcurrentHashMap<>();
    private static final Map<Contents, Stored> BY_SIDECAR = new ConcurrentHashMap<>();

    enum Size {
        ABSENT(0),
        SMALL(1500),
        LARGER(6000),
        SIDECAR(1_044_476);

        final int bytes;

        Size(int bytes) {
            this.bytes = bytes;
        }
    }

    /** A value in one of the two compressions that the workloads switch between. */
    record Stored(Value value, boolean lz4) {
        int compressionId() {
            return lz4 ? 4 : 3;
        }
    }

    /** Random bytes, so that no compression moves them to another size. */
    Payload payload(boolean lz4) {
        Payload known = PAYLOADS.get(new Stored(this, lz4));
        return known != null ? known : encode(lz4);
    }

    /** Both forms at once, since the store may turn one into the other. */
    private Payload encode(boolean lz4) {
        synchronized (PAYLOADS) {
            if (!PAYLOADS.containsKey(new Stored(this, lz4))) {
                byte[] raw = new byte[size.bytes];
                new Random(fingerprint()).nextBytes(raw);
                Map<Stored, Payload> forms = Map.of(
                        new Stored(this, false),
                        new Payload(Compression.NONE, raw),
                        new Stored(this, true),
                        Payload.compress(raw, Compression.LZ4, DeflateEngine.JDK));
                forms.forEach((stored, payload) -> {
                    if (size == Size.SIDECAR) {
                        BY_SIDECAR.put(Contents.ofConstant(payload.bytes()), stored);
                    } else {
                        BY_RECORD.put(start(payload.bytes()), stored);
                    }
                });
                PAYLOADS.putAll(forms);
            }
            return requireNonNull(PAYLOADS.get(new Stored(this, lz4)));
        }
    }

    static PlainReader.Reading<Value> read(DiskState disk, int chunk) {
        return READER.read(disk, CHUNKS.get(chunk));
    }

    private static @Nullable Value valueIf(@Nullable Stored stored, int compressionId) {
        return stored != null && stored.compressionId() == compressionId ? stored.value() : null;
    }

    /** The value whose payload this is, byte for byte. */
    static @Nullable Stored identify(byte[] payload) {
        Stored stored = BY_RECORD.get(start(payload));
        return stored != null
                        && Arrays.equals(
                                payload, stored.value().payload(stored.lz4()).bytes())
                ? stored
                : null;
    }

    static @Nullable Stored identify(Contents sidecar) {
        return BY_SIDECAR.get(sidecar);
    }

    private static ByteBuffer start(byte[] payload) {
        return ByteBuffer.wrap(payload, 0, Math.min(payload.length, 32));
    }

    long fingerprint() {
        return Fingerprint.mix(Fingerprint.mix(chunk, version), size.bytes);
    }

    static String chunkName(int chunk) {
        return String.valueOf((char) ('A' + chunk));
    }

    @Override
    public String toString() {
        return size == Size.ABSENT ? "absent" : chunkName(chunk) + version;
    }
}
