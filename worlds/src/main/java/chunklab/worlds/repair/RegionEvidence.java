package chunklab.worlds.repair;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.region.Fault;
import chunklab.region.RegionHeader;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.store.ChunkDamage;
import chunklab.store.StoreFolder;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.Gaps;
import chunklab.worlds.survey.LostLocations;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import chunklab.worlds.survey.TextTransfer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one region file shows, of the world or of its backup. Only reads, and searches the file only when asked. */
final class RegionEvidence implements Closeable {
    private static final Set<Fault> OF_THE_FILE = EnumSet.of(Fault.CUT_HEADER, Fault.WIPED_HEADER, Fault.ZEROED);

    /** Faults that any bytes in an entry would have. The others show that the entry leads to a record. */
    private static final Set<Fault> OF_ANY_ENTRY =
            EnumSet.of(Fault.BAD_ENTRY, Fault.PAST_END, Fault.BAD_LENGTH, Fault.UNKNOWN_COMPRESSION, Fault.WRONG_SLOT);

    private final RegionBytes bytes;
    private final RegionPos pos;
    private final RecordJudge judge;
    private final RegionSurvey survey;
    private final boolean sentAsText;
    private final Optional<Remark> unusable;
    private final SidecarIndex sidecars;
    private final Garbage garbage;
    private final Map<ChunkPos, ChunkSummary> sound = new HashMap<>();
    private final Map<ChunkPos, Fault> faults = new HashMap<>();
    private final Map<Integer, List<ChunkPos>> entriesAt = new HashMap<>();
    private final Set<ChunkPos> lostLocations;
    private @Nullable Leftovers leftovers;
    private boolean plain;

    private RegionEvidence(
            RegionBytes bytes,
            RecordJudge judge,
            RegionSurvey survey,
            boolean sentAsText,
            Optional<Remark> unusable,
            SidecarIndex sidecars) {
        this.bytes = bytes;
        this.pos = RegionPos.ofFile(bytes.path());
        this.judge = judge;
        this.survey = survey;
        this.sentAsText = sentAsText;
        this.unusable = unusable;
        this.sidecars = sidecars;
        this.garbage = new Garbage(bytes);
        this.lostLocations = judge.store().kind() == StoreFolder.Kind.CHUNKS
                ? Set.of()
                : Set.copyOf(LostLocations.in(survey, bytes.header()));
    }

    /** A file that is missing, or that the disk will not give, shows nothing. */
    static RegionEvidence open(Path path, RecordJudge judge, StorageOptions storage, SidecarIndex sidecars)
            throws IOException {
        Disk disk = storage.disk();
        RegionSurvey survey = judge.survey(path, storage, sidecars);
        Optional<byte[]> undone = Optional.empty();
        Optional<Remark> unusable = whyUnusable(survey, disk);
        RegionBytes bytes;
        if (!disk.exists(path) || unusable.isPresent()) {
            bytes = RegionBytes.standIn(path, disk, new byte[0]);
        } else {
            undone = survey.damaged().isEmpty() ? Optional.empty() : TextTransfer.undo(path, disk);
            bytes = undone.isPresent() ? RegionBytes.standIn(path, disk, undone.get()) : RegionBytes.open(path, disk);
        }
        RegionEvidence evidence = new RegionEvidence(bytes, judge, survey, undone.isPresent(), unusable, sidecars);
        try {
            evidence.readEntries();
            return evidence;
        } catch (IOException | RuntimeException failure) {
            bytes.close();
            throw failure;
        }
    }

    private void readEntries() throws IOException {
        // The survey read other bytes than those of an undone transfer, whose records are then all to be found.
        if (!sentAsText) {
            damageOfEntries().forEach(damage -> faults.put(damage.chunk(), damage.fault()));
            for (ChunkSummary chunk : survey.chunks()) {
                if (chunk.isAnothers() || !chunk.shape().belongsIn(judge.store())) {
                    faults.put(chunk.chunk(), Fault.WRONG_SLOT);
                } else if (!faults.containsKey(chunk.chunk()) && !isOneShort(chunk)) {
                    sound.put(chunk.chunk(), chunk);
                }
            }
        }
        RegionHeader header = bytes.header();
        for (int slot = header.nextPresent(0); slot >= 0; slot = header.nextPresent(slot + 1)) {
            if (hasBelievedEntry(pos.chunkAt(slot))) {
                entriesAt
                        .computeIfAbsent(RegionHeader.firstSector(header.locationAt(slot)), first -> new ArrayList<>())
                        .add(pos.chunkAt(slot));
            }
        }
        plain = !sound.isEmpty()
                && sound.size() == survey.chunks().size()
                && survey.damaged().isEmpty()
                && survey.unlisted().isEmpty()
                && Gaps.marksIn(header) == 0;
    }

    RegionPos pos() {
        return pos;
    }

    RegionBytes bytes() {
        return bytes;
    }

    RecordJudge judge() {
        return judge;
    }

    RegionSurvey survey() {
        return survey;
    }

    Garbage garbage() {
        return garbage;
    }

    /** Of entities or points of interest, the unlisted chunks that the survey warns of. */
    Set<ChunkPos> lostLocations() {
        return lostLocations;
    }

    Map<ChunkPos, ChunkSummary> sound() {
        return sound;
    }

    Optional<Fault> faultOf(ChunkPos chunk) {
        return Optional.ofNullable(faults.get(chunk));
    }

    /** Without the damage to the header as a whole. Of an undone transfer, every entry is yet to be proved. */
    List<ChunkDamage> damageOfEntries() {
        return sentAsText
                ? ChunkSet.where(pos(), chunk -> bytes.locationOf(chunk) != 0).stream()
                        .map(chunk -> new ChunkDamage(chunk, Fault.GARBLED, ""))
                        .toList()
                : survey.damaged().stream()
                        .filter(damage -> !isOfTheFile(damage))
                        .toList();
    }

    /** Whether it has chunks and nothing else to show, as most files do. */
    boolean isPlain() {
        return plain;
    }

    boolean isTerrain() {
        return judge.store().kind() == StoreFolder.Kind.CHUNKS;
    }

    boolean wasSentAsText() {
        return sentAsText;
    }

    boolean isUnreadable() {
        return unusable.isPresent();
    }

    Optional<Remark> whyUnreadable() {
        return unusable;
    }

    boolean mayHaveSidecar(ChunkPos chunk) {
        return sidecars.test(chunk);
    }

    boolean hasDamagedHeader() {
        return survey.damaged().stream().anyMatch(RegionEvidence::isOfTheFile);
    }

    /** Whether the slot has an entry that is not just part of some garbage. */
    boolean hasBelievedEntry(ChunkPos chunk) {
        return bytes.locationOf(chunk) != 0
                && !(garbage.isNear(chunk)
                        && (garbage.isWild(chunk)
                                || faultOf(chunk).filter(OF_ANY_ENTRY::contains).isPresent()));
    }

    /** The slots whose believed entries begin at this sector. */
    List<ChunkPos> entriesAt(int sector) {
        return entriesAt.getOrDefault(sector, List.of());
    }

    /** The record of a sound slot. */
    Optional<Copy> listed(ChunkPos chunk) throws IOException {
        ChunkSummary summary = sound.get(chunk);
        return summary == null ? Optional.empty() : copyOf(summary);
    }

    Leftovers leftovers() throws IOException {
        if (leftovers == null) {
            leftovers = new Leftovers(this);
        }
        return leftovers;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private boolean isOneShort(ChunkSummary chunk) throws IOException {
        return chunk.irregularity().isPresent()
                && copyOf(chunk)
                        .filter(copy -> copy.extent().length() > chunk.storedBytes())
                        .isPresent();
    }

    private Optional<Copy> copyOf(ChunkSummary chunk) throws IOException {
        long offset = RegionHeader.offsetOf(chunk.entry().firstSector());
        Optional<Extent> extent = chunk.entry().inSidecar()
                ? Extent.ofSidecar(bytes, chunk.chunk())
                : Optional.of(Extent.inFile(bytes, offset, chunk.storedBytes(), chunk.compression(), true));
        return extent.isEmpty() ? Optional.empty() : Copy.at(extent.get(), judge);
    }

    private static boolean isOfTheFile(ChunkDamage damage) {
        return OF_THE_FILE.contains(damage.fault());
    }

    private static Optional<Remark> whyUnusable(RegionSurvey survey, Disk disk) throws IOException {
        if (survey.damaged().isEmpty()) {
            return Optional.empty();
        } else if (survey.damaged().stream().anyMatch(damage -> damage.fault() == Fault.UNREADABLE)) {
            return Optional.of(Remark.UNREADABLE);
        }
        try (DiskFile file = disk.open(survey.file(), Disk.Access.READ)) {
            return TextTransfer.isTooLargeToUndo(file) ? Optional.of(Remark.TOO_LARGE_TO_UNDO) : Optional.empty();
        }
    }
}
