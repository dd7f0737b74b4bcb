package chunklab.store;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One pass over a region file, which only reads: its header is checked here, and each entry by a {@link Reader}.
 *
 * @param whole what the reader made of each chunk. One that is blamed for a shared sector is in {@code damaged} too.
 * @param unlisted its {@link RegionFile#unlistedChunks}; not looked for if the file has damage
 */
@Internal
public record RegionCheck<T>(
        long fileBytes, Map<ChunkPos, T> whole, List<ChunkDamage> damaged, List<ChunkPos> unlisted) {
    @FunctionalInterface
    public interface Reader<T> {
        Optional<T> read(RegionFile file, RegionFile.Entry entry) throws IOException;
    }

    /** A file that cannot be read is damage too. It throws only if the machine is at fault. */
    public static <T> RegionCheck<T> of(Path path, StorageOptions options, SidecarIndex sidecars, Reader<T> reader)
            throws IOException {
        ChunkPos first = RegionPos.ofFile(path).chunkAt(0);
        Map<ChunkPos, T> whole = new LinkedHashMap<>();
        List<ChunkDamage> damaged = new ArrayList<>();
        try (RegionFile file = RegionFile.open(path, options, sidecars, null)) {
            List<RegionFile.Entry> entries = file.entries();
            for (RegionFile.Entry entry : entries) {
                try {
                    reader.read(file, entry).ifPresent(read -> whole.put(entry.chunk(), read));
                } catch (DamagedChunkException damage) {
                    damaged.add(new ChunkDamage(entry.chunk(), damage.fault(), damage.problem()));
                } catch (IOException failure) {
                    damaged.add(unreadable(path, entry.chunk(), "it", failure));
                }
            }
            damaged.addAll(ofHeader(file, first));
            damaged.addAll(sharedSectors(file, entries, whole.keySet()));
            return new RegionCheck<>(
                    file.size(), whole, damaged, damaged.isEmpty() ? file.unlistedChunks() : List.of());
        } catch (IOException failure) {
            return new RegionCheck<>(0, Map.of(), List.of(unreadable(path, first, "the file", failure)), List.of());
        }
    }

    /**
     * Most failures say something about the file, such as that we may not read it. A plain FileSystemException says
     * that the machine is out of descriptors or memory, so it is thrown.
     */
    private static ChunkDamage unreadable(Path path, ChunkPos chunk, String what, IOException failure)
            throws IOException {
        if (failure.getClass() == FileSystemException.class) {
            throw failure;
        }
        String reason = Disk.reason(failure).replace(path + ": ", "");
        return new ChunkDamage(chunk, Fault.UNREADABLE, what + " cannot be read: " + reason);
    }

    private static List<ChunkDamage> ofHeader(RegionFile file, ChunkPos first) throws IOException {
        long size = file.size();
        if (size > 0 && size < RegionFile.HEADER_BYTES) {
            String problem = "the file ends inside its header, after " + size + " bytes";
            return List.of(new ChunkDamage(first, Fault.CUT_HEADER, problem));
        }
        List<ChunkPos> wiped = file.wipedChunks();
        if (wiped.isEmpty() && file.hasZeroedHeader()) {
            String problem = "the header is all zeros, and the rest of the file's " + size + " bytes holds no record";
            return List.of(new ChunkDamage(first, Fault.ZEROED, problem));
        }
        String problem = "the header is wiped: it lists no chunk, but records are still in the file";
        return wiped.stream()
                .map(chunk -> new ChunkDamage(chunk, Fault.WIPED_HEADER, problem))
                .toList();
    }

    /** The later slot is blamed, unless both entries lead to one record and that says it is the later's. */
    private static Collection<ChunkDamage> sharedSectors(
            RegionFile file, List<RegionFile.Entry> entries, Set<ChunkPos> readable) throws IOException {
        Map<ChunkPos, ChunkDamage> damaged = new LinkedHashMap<>();
        Map<Integer, RegionFile.Entry> owners = new HashMap<>();
        for (RegionFile.Entry entry : entries) {
            ChunkPos chunk = entry.chunk();
            boolean shared = false;
            for (int i = 0; i < entry.sectors() && readable.contains(chunk); i++) {
                int sector = entry.firstSector() + i;
                RegionFile.Entry owner = owners.putIfAbsent(sector, entry);
                if (owner != null && !shared) {
                    shared = true;
                    boolean rightful = owner.firstSector() == entry.firstSector() && saysItIs(file, chunk);
                    ChunkPos blamed = rightful ? owner.chunk() : chunk;
                    String problem = "it shares sector " + sector + " with chunk " + (rightful ? chunk : owner.chunk());
                    damaged.putIfAbsent(blamed, new ChunkDamage(blamed, Fault.SHARED_SECTOR, problem));
                }
            }
        }
        return damaged.values();
    }

    private static boolean saysItIs(RegionFile file, ChunkPos chunk) throws IOException {
        try {
            return file.withPayload(chunk, RecordedPosition::of)
                    .flatMap(RecordedPosition::chunk)
                    .equals(Optional.of(chunk));
        } catch (DamagedChunkException movedMeanwhile) {
            return false;
        }
    }
}
