package chunklab.crash.program;

import chunklab.crash.PlainReader;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import chunklab.region.Payload;
import chunklab.sim.Fingerprint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes another program's payloads, each one once. A payload is whole if its stream ends with the right checksum. One
 * without a checksum is whole if its NBT is, which is all that the game asks.
 */
final class VersionDecoder implements PlainReader.Decoder<Version> {
    private static final int GZIP = 1;
    private static final int ZLIB = 2;
    private static final int NONE = 3;
    private static final int LZ4 = 4;
    private static final int CUSTOM = 127;

    private static final NbtScan POSITION = NbtScan.of("xPos", "zPos", "Position", "Level.xPos", "Level.zPos");

    private final Map<Long, Optional<Version>> known = new HashMap<>();
    private final Set<Version> checksummed = new HashSet<>();
    private final byte[] buffer = new byte[1 << 16];

    private ToLongFunction<byte[]> identity = Fingerprint::of;

    /** Whether a record has named a codec of its writer's own, since this was last cleared. */
    boolean metCustomCodec;

    @Override
    public @Nullable Version record(int compressionId, byte[] payload) {
        metCustomCodec |= compressionId == CUSTOM;
        return known.computeIfAbsent(
                        Fingerprint.mix(compressionId, Fingerprint.of(payload)), key -> decode(compressionId, payload))
                .orElse(null);
    }

    /** Before the first record, for when NBT with other bytes may be the same version. */
    void identifyBy(ToLongFunction<byte[]> identity) {
        this.identity = identity;
    }

    /** If not, it may be parts of several versions. */
    boolean hadChecksum(Version version) {
        return checksummed.contains(version);
    }

    private Optional<Version> decode(int compressionId, byte[] payload) {
        if (compressionId == NONE) {
            return nbtAtStartOf(payload).map(this::versionOf);
        }
        ByteArrayOutputStream nbt = new ByteArrayOutputStream(buffer.length);
        try (InputStream in = decompressing(compressionId, new ByteArrayInputStream(payload))) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (nbt.size() > Payload.MAX_NBT_BYTES) {
                    return Optional.empty();
                }
                nbt.write(buffer, 0, count);
            }
        } catch (EOFException cutShort) {
            return nbtAtStartOf(nbt.toByteArray())
                    .filter(whole -> whole.length == nbt.size())
                    .map(this::versionOf);
        } catch (IOException garbled) {
            return Optional.empty();
        }
        if (nbt.size() == 0) {
            return Optional.empty();
        }
        Version version = versionOf(nbt.toByteArray());
        checksummed.add(version);
        return Optional.of(version);
    }

    private static InputStream decompressing(int compressionId, InputStream in) throws IOException {
        return switch (compressionId) {
            case GZIP -> new GZIPInputStream(in, 8192);
            case ZLIB -> new InflaterInputStream(in);
            case LZ4 -> LZ4BlockInputStream.newBuilder().build(in);
            default -> throw new IOException("no such compression");
        };
    }

    /** Written out again, so that stray bytes after the NBT's end make no difference. */
    private static Optional<byte[]> nbtAtStartOf(byte[] bytes) {
        try {
            return Optional.of(Nbt.write(Nbt.read(bytes)));
        } catch (NbtException broken) {
            return Optional.empty();
        }
    }

    private Version versionOf(byte[] nbt) {
        return new Version(identity.applyAsLong(nbt), positionIn(nbt).orElse(null));
    }

    private static Optional<ChunkPos> positionIn(byte[] nbt) {
        try {
            CompoundTag root = POSITION.read(nbt);
            CompoundTag body = root.getCompound("Level").orElse(root);
            return body.get("Position", Tag.IntArrayTag.class)
                    .filter(pair -> pair.value().length == 2)
                    .map(pair -> new ChunkPos(pair.value()[0], pair.value()[1]))
                    .or(() ->
                            body.getInt("xPos").flatMap(x -> body.getInt("zPos").map(z -> new ChunkPos(x, z))));
        } catch (NbtException notOurConcern) {
            return Optional.empty();
        }
    }
}
