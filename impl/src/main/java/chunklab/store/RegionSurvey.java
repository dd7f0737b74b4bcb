package chunklab.store;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.Fault;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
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
import java.util.stream.Collectors;

/**
 * Every entry of one region file, read and checked. It only reads. A running server may move a chunk meanwhile, so what
 * looks damaged is read again through a fresh header.
 *
 * @param chunks those that read back whole. One of two that share a sector is among the damaged too.
 * @param unlisted see {@link RegionFile#unlistedChunks}; in a file without damage
 */
public record RegionSurvey(
        Path file, long fileBytes, List<ChunkSummary> chunks, List<Damage> damaged, List<ChunkPos> unlisted) {
    private static final int MOST_READS = 8;

    /** Damage to the file as a whole is given to its first chunk. */
    public record Damage(ChunkPos chunk, Fault fault, String problem) {
        public Damage(ChunkPos chunk, String problem) {
            this(chunk, Fault.GARBLED, problem);
        }
    }

    /**
     * A file that cannot be read at all is damage too. Its name must be that of a region.
     *
     * @throws UncheckedIOException if the machine is at fault and not the file, as when it has no file descriptor left
     */
    public static RegionSurvey of(Path path, StorageOptions options) {
        return of(path, options, SidecarIndex.NONE);
    }

    /** The same, and quicker for each of many regions. */
    public static RegionSurvey of(Path path, StorageOptions options, SidecarIndex sidecars) {
        try {
            return take(path, options, sidecars);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static RegionSurvey take(Path path, StorageOptions options, SidecarIndex sidecars) throws IOException {
        ChunkPos first = RegionPos.ofFile(path).chunkAt(0);
        try (RegionFile file = RegionFile.open(path, options, sidecars)) {
            List<ChunkSummary> chunks = new ArrayList<>();
            List<Damage> suspects = new ArrayList<>();
            for (RegionFile.Entry entry : file.entries()) {
                read(path, file, entry.chunk(), chunks).ifPresent(suspects::add);
            }
            List<Damage> damaged = new ArrayList<>();
            for (Damage suspect : suspects) {
                readAgain(path, options, suspect.chunk(), chunks).ifPresent(damaged::add);
            }
            List<Damage> ofHeader = ofHeader(file, first, chunks);
            if (!ofHeader.isEmpty()) {
                try (RegionFile fresh = RegionFile.open(path, options)) {
                    ofHeader.retainAll(Set.copyOf(ofHeader(fresh, first, chunks)));
                }
            }
            damaged.addAll(ofHeader);
            return new RegionSurvey(
                    path, file.size(), chunks, damaged, damaged.isEmpty() ? file.unlistedChunks() : List.of());
        } catch (IOException unreadable) {
            String reason = blame(path, unreadable);
            return new RegionSurvey(
                    path,
                    0,
                    List.of(),
                    List.of(new Damage(first, Fault.UNREADABLE, "the file cannot be read: " + reason)),
                    List.of());
        }
    }

    /** Empty if there are none. */
    public Optional<String> describeUnlisted() {
        return unlisted.stream()
                .findFirst()
                .map(first ->
                        "the whole records of " + unlisted.size() + " chunk(s) that the header does not list, such as "
                                + first + "; they were deleted, or part of the header is lost");
    }

    private static Optional<Damage> read(Path path, RegionFile file, ChunkPos chunk, List<ChunkSummary> whole)
            throws IOException {
        try {
            ChunkSummary.read(file, chunk).ifPresent(whole::add);
            return Optional.empty();
        } catch (DamagedChunkException damage) {
            return Optional.of(new Damage(chunk, damage.fault(), damage.problem()));
        } catch (IOException unreadable) {
            return Optional.of(new Damage(chunk, Fault.UNREADABLE, "it cannot be read: " + blame(path, unreadable)));
        }
    }

    /**
     * What is wrong with the file, or else the failure is thrown. A read that fails tells of the file, and so does an
     * open for a reason that has a class of its own. Lack of descriptors or of memory has none.
     */
    private static String blame(Path path, IOException failure) throws IOException {
        if (failure.getClass() == FileSystemException.class) {
            throw failure;
        }
        return Disk.reason(failure).replace(path + ": ", "");
    }

    /** Damage stands once the entry is the same after the read as before it. */
    private static Optional<Damage> readAgain(
            Path path, StorageOptions options, ChunkPos chunk, List<ChunkSummary> whole) throws IOException {
        for (int reads = 1; ; reads++) {
            try (RegionFile before = RegionFile.open(path, options)) {
                Optional<Damage> damage = read(path, before, chunk, whole);
                try (RegionFile after = RegionFile.open(path, options)) {
                    if (damage.isEmpty()
                            || reads == MOST_READS
                            || after.entry(chunk).equals(before.entry(chunk))) {
                        return damage;
                    }
                }
            }
        }
    }

    private static List<Damage> ofHeader(RegionFile file, ChunkPos first, List<ChunkSummary> whole) throws IOException {
        List<Damage> damaged = new ArrayList<>();
        long size = file.size();
        if (size > 0 && size < RegionFile.HEADER_BYTES) {
            damaged.add(
                    new Damage(first, Fault.CUT_HEADER, "the file ends inside its header, after " + size + " bytes"));
        }
        for (ChunkPos lost : file.wipedChunks()) {
            damaged.add(new Damage(
                    lost,
                    Fault.WIPED_HEADER,
                    "the header is wiped: it lists no chunk, but records are still in the file"));
        }
        if (damaged.isEmpty() && file.hasZeroedHeader()) {
            damaged.add(new Damage(
                    first,
                    Fault.ZEROED,
                    "the header is all zeros, and the rest of the file's " + size
                            + " bytes holds no record: whatever chunks it had are lost"));
        }
        damaged.addAll(sharedSectors(file, whole));
        return damaged;
    }

    /** The later slot is blamed, unless both entries lead to one record and that says it is the later's. */
    private static Collection<Damage> sharedSectors(RegionFile file, List<ChunkSummary> whole) throws IOException {
        Set<ChunkPos> readable = whole.stream().map(ChunkSummary::chunk).collect(Collectors.toSet());
        Map<ChunkPos, Damage> damaged = new LinkedHashMap<>();
        Map<Integer, RegionFile.Entry> owners = new HashMap<>();
        for (RegionFile.Entry entry : file.entries()) {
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
                    damaged.putIfAbsent(blamed, new Damage(blamed, Fault.SHARED_SECTOR, problem));
                }
            }
        }
        return damaged.values();
    }

    private static boolean saysItIs(RegionFile file, ChunkPos chunk) throws IOException {
        try {
            return file.recordedPosition(chunk).equals(Optional.of(chunk));
        } catch (DamagedChunkException movedMeanwhile) {
            return false;
        }
    }
}
