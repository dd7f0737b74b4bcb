package chunklab.conform;

import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.region.Payload;
import chunklab.reports.text.Numbers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What one entry of a header leads to.
 *
 * @param sectors 0 if the game drops the entry
 * @param compression with its bit for a sidecar
 * @param fault why the game gets no payload, as a clause
 */
@SuppressWarnings("ArrayRecordComponent")
record StoredChunk(
        int firstSector,
        int sectors,
        int timestamp,
        int length,
        int compression,
        byte[] payload,
        @Nullable String fault) {

    /** @param flaw without NBT, why the game cannot load it; with NBT, what is off the format but harmless */
    @SuppressWarnings("ArrayRecordComponent")
    record Loading(byte @Nullable [] nbt, @Nullable String flaw) {}

    boolean isDropped() {
        return sectors == 0;
    }

    boolean inSidecar() {
        return compression >= GameReader.IN_SIDECAR;
    }

    boolean overlaps(StoredChunk other) {
        return firstSector < other.firstSector + other.sectors && other.firstSector < firstSector + sectors;
    }

    /** Wherever in the file each of them lies. */
    boolean holdsTheSameAs(@Nullable StoredChunk other) {
        return other != null
                && length == other.length
                && compression == other.compression
                && (fault == null) == (other.fault == null)
                && Arrays.equals(payload, other.payload);
    }

    /** The game stops at the NBT's end, so it misses most of what may be wrong after that. */
    Loading load() {
        if (fault != null) {
            return new Loading(null, fault);
        }
        int id = compression % GameReader.IN_SIDECAR;
        GameCodec codec = Stream.of(GameCodec.values())
                .filter(known -> known.id == id)
                .findFirst()
                .orElse(null);
        if (codec == null) {
            return new Loading(null, "its compression is " + id + ", which the game does not have");
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Inflater inflater = new Inflater();
        String flaw = inSidecar() && length != 1 ? "its stub has the length " + length + " instead of 1" : null;
        try (InputStream in = decompressing(codec, inflater)) {
            byte[] buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (out.size() > Payload.MAX_NBT_BYTES) {
                    return new Loading(null, "it unpacks to over " + Numbers.bytes(Payload.MAX_NBT_BYTES));
                }
                out.write(buffer, 0, count);
            }
            flaw = inflater.finished() && flaw == null ? surplusAfter((int) inflater.getBytesRead()) : flaw;
        } catch (EOFException cutShort) {
            flaw = "its length ends before its stream does";
        } catch (IOException garbled) {
            flaw = "its stream is broken (" + garbled.getMessage() + ")";
            if (codec == GameCodec.ZLIB) {
                return new Loading(null, flaw);
            }
        } finally {
            inflater.end();
        }
        return nbtAtStartOf(out.toByteArray(), flaw);
    }

    private InputStream decompressing(GameCodec codec, Inflater inflater) throws IOException {
        InputStream in = new ByteArrayInputStream(payload);
        return switch (codec) {
            case GZIP -> new GZIPInputStream(in, 8192);
            case ZLIB -> new InflaterInputStream(in, inflater, 8192);
            case NONE -> in;
            case LZ4 -> LZ4BlockInputStream.newBuilder().build(in);
        };
    }

    /** The game itself leaves zeros at the end of a sidecar. */
    private @Nullable String surplusAfter(int used) {
        boolean ordinary = IntStream.range(used, payload.length).allMatch(at -> inSidecar() && payload[at] == 0);
        return ordinary
                ? null
                : (inSidecar() ? "its sidecar" : "its length") + " goes " + Numbers.count(payload.length - used, "byte")
                        + " past the end of its stream";
    }

    private static Loading nbtAtStartOf(byte[] bytes, @Nullable String flaw) {
        try {
            int end = Nbt.lengthOf(bytes, bytes.length);
            return end == bytes.length
                    ? new Loading(bytes, flaw)
                    : new Loading(Arrays.copyOf(bytes, end), "its NBT is followed by other bytes");
        } catch (NbtException malformed) {
            return new Loading(null, flaw == null ? String.valueOf(malformed.getMessage()) : flaw);
        }
    }
}
