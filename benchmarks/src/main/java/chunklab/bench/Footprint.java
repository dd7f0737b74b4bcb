package chunklab.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import chunklab.bench.ChunkSample.Chunk;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.RegionHeader;
import chunklab.reports.records.CompressionTable;
import chunklab.reports.records.WorldSample;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a world's region files would take under one compression, with no free sectors: on disk, and in a backup.
 *
 * <p>Each store's sample is laid out as its files would be, and scaled up to the store. The backup is those bytes as one
 * zstd stream, which is what {@code tar --zstd} makes of them.
 */
public final class Footprint {
    private static final int BACKUP_LEVEL = 3;
    private static final boolean HAS_ZSTD = Compressor.hasZstd();

    private final Compressor compressor;
    private final Set<Chunk> timed;
    private double worldBytes;
    private double backupBytes;
    private double timedBytes;

    private Footprint(Compressor compressor, Set<Chunk> timed) {
        this.compressor = compressor;
        this.timed = timed;
    }

    /** The compressions that an operator chooses among, as far as this machine can run them. */
    public static List<String> choices() {
        return HAS_ZSTD
                ? List.of("deflate", "lz4", "none", CompressionTable.LINEAR)
                : List.of("deflate", "lz4", "none");
    }

    public static WorldSample.Size of(ChunkSample sample, String codec) {
        Footprint footprint = new Footprint(Compressor.named(codec), Set.copyOf(sample.timed()));
        try {
            for (List<Chunk> store : sample.chunks().stream()
                    .collect(groupingBy(Chunk::origin, LinkedHashMap::new, toList()))
                    .values()) {
                footprint.add(store);
            }
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return new WorldSample.Size(
                codec,
                footprint.timedBytes
                        / sample.timed().stream().mapToDouble(Chunk::weight).sum(),
                footprint.worldBytes,
                HAS_ZSTD ? footprint.backupBytes : null);
    }

    private void add(List<Chunk> store) throws IOException {
        double weight = store.get(0).weight();
        double files = store.size() / store.get(0).origin().chunksInAFile();
        int streams = compressor.wholeRegions() ? Math.max(1, (int) Math.round(files)) : store.size();
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (OutputStream backup =
                HAS_ZSTD ? new ZstdOutputStream(archive, BACKUP_LEVEL) : OutputStream.nullOutputStream()) {
            for (List<Chunk> together : split(store, streams)) {
                byte[] stream = compressor
                        .compress()
                        .apply(Compressor.joined(
                                together.stream().map(Chunk::nbt).toList()));
                long onDisk = compressor.wholeRegions()
                        ? stream.length
                        : RegionHeader.bytesOnDisk(stream.length, new Payload(Compression.NONE, stream).needsSidecar());
                backup.write(stream);
                backup.write(new byte[(int) (onDisk - stream.length)]);
                worldBytes += weight * onDisk;
                timedBytes += weight
                        * onDisk
                        * together.stream().filter(timed::contains).count()
                        / together.size();
            }
        }
        worldBytes += compressor.wholeRegions() ? 0 : weight * files * RegionFile.HEADER_BYTES;
        backupBytes += weight * archive.size();
    }

    private static List<List<Chunk>> split(List<Chunk> all, int parts) {
        return IntStream.range(0, parts)
                .mapToObj(part -> all.subList(part * all.size() / parts, (part + 1) * all.size() / parts))
                .toList();
    }
}
