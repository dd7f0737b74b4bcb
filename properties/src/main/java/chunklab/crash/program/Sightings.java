package chunklab.crash.program;

import chunklab.crash.PlainReader;
import chunklab.crash.PlainReader.Found;
import chunklab.crash.PlainReader.Reading;
import chunklab.crash.recording.Change;
import chunklab.crash.recording.NoVerdict;
import chunklab.sim.DiskView;
import chunklab.sim.PowerCut;
import chunklab.sim.PowerCuts;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that each chunk of a region read as, from call to call, if the program touched it. */
final class Sightings {
    private static final int NEVER_WRITTEN = 0;

    /** One copy of a chunk in one place. {@code written} numbers the last write to its first sector. */
    record Copy(int file, int sector, int written, @Nullable Version version) {}

    /** A change after which a chunk read differently. */
    static final class Sighting {
        final Change cause;
        final Reading<Version> reading;
        final Copy copy;

        /** It was in the file before the run, under no entry or another chunk's. */
        boolean relic;

        /** The writes that made it went straight on, and changed it again. */
        boolean halfWritten;

        /** The chunk vanished together with all of its region. */
        boolean wiped;

        private Sighting(Change cause, Reading<Version> reading, Copy copy) {
            this.cause = cause;
            this.reading = reading;
            this.copy = copy;
        }

        int moment() {
            return cause.origin().number();
        }
    }

    /** One chunk's life. */
    static final class Life {
        final Reading<Version> atStart;
        final List<Sighting> sightings = new ArrayList<>();
        Copy lastCopy;
        int touches;
        int mostBytes;

        /** The end of the unbroken run of writes that began with the last sighting, or -1. */
        private long writtenUpTo = -1;

        private Life(Reading<Version> atStart, Copy copy) {
            this.atStart = atStart;
            this.lastCopy = copy;
        }

        Reading<Version> last() {
            return sightings.isEmpty() ? atStart : sightings.get(sightings.size() - 1).reading;
        }
    }

    final SortedMap<Integer, Life> bySlot = new TreeMap<>();

    /** The slots that have read from each copy, in order. More than one is a mix-up. */
    final Map<Copy, List<Integer>> readers = new HashMap<>();

    final DiskView atStart;

    /** The chunks whose reading, when the run ends, rests on a call that is not synced, even if their NBT is as it was. */
    int notDurable;

    private final Region region;
    private final RegionPlayback playback;
    private final int fileAtStart;
    private final Map<Integer, Integer> sidecarsAtStart = new HashMap<>();

    /** By inode and sector. A sidecar counts as one sector. */
    private final Long2IntMap lastWrites = new Long2IntOpenHashMap();

    Sightings(Region region, Runnable onChange) throws IOException {
        this.region = region;
        this.playback = new RegionPlayback(region);
        this.atStart = playback.disk.visible();
        this.fileAtStart = playback.file;
        region.sidecars.values().forEach(slot -> sidecarsAtStart.put(slot, playback.sidecarOf(slot)));
        for (Change change : region.history.changes()) {
            follow(change);
            onChange.run();
        }
        PowerCuts atTheEnd = playback.disk.powerCuts();
        for (int slot : bySlot.keySet()) {
            region.decoder.metCustomCodec = false;
            PowerCut everythingLands = atTheEnd.mildest();
            region.read(everythingLands, slot);
            if (region.decoder.metCustomCodec) {
                throw new NoVerdict("chunk " + region.chunkAt(slot) + " of " + region.shownAs
                        + " has a custom compression, so a whole version cannot be told from a torn one");
            }
            notDurable += everythingLands.landed().isEmpty() ? 0 : 1;
        }
    }

    private void follow(Change change) throws IOException {
        int[] entriesBefore = playback.entries;
        BitSet touched = playback.apply(change);
        if (change instanceof Change.Write write) {
            int inode = playback.inodeOf(write);
            lastWrites.put(key(inode, 0), write.origin().number());
            for (long at = write.position() / PlainReader.SECTOR; at * PlainReader.SECTOR < write.end(); at++) {
                lastWrites.put(key(inode, (int) at), write.origin().number());
            }
        }
        boolean wiped =
                playback.entries != entriesBefore && (change instanceof Change.Resize || isWiped(entriesBefore));
        touched.stream().forEach(slot -> look(slot, change, wiped));
    }

    /** To clear the last entry of a header is to delete a chunk. To clear several at once, or the file, may not be. */
    private boolean isWiped(int[] entriesBefore) {
        return Arrays.stream(playback.entries).allMatch(entry -> entry == 0)
                && (Arrays.stream(entriesBefore).filter(entry -> entry != 0).count() > 1
                        || playback.file < 0
                        || playback.disk.sizeOf(playback.file) == 0);
    }

    private void look(int slot, Change change, boolean wiped) {
        Life life = bySlot.computeIfAbsent(slot, this::startOf);
        Reading<Version> reading = region.read(playback.disk.visible(), slot);
        int file = reading.inSidecar() ? playback.sidecarOf(slot) : playback.file;
        int sector = reading.inSidecar() ? 0 : reading.firstSector();
        life.lastCopy = readBy(
                slot,
                new Copy(file, sector, lastWrites.getOrDefault(key(file, sector), NEVER_WRITTEN), reading.value()));
        life.touches++;
        long bytes = reading.inSidecar() && file >= 0
                ? playback.disk.sizeOf(file)
                : (long) reading.sectors() * PlainReader.SECTOR;
        life.mostBytes = (int) Math.max(life.mostBytes, Math.min(bytes, Integer.MAX_VALUE));

        boolean goesOn = change instanceof Change.Write write
                && write.position() == life.writtenUpTo
                && write.position() > (long) sector * PlainReader.SECTOR;
        boolean differs = !readAlike(reading, life.last());
        if (differs) {
            if (goesOn) {
                life.sightings.get(life.sightings.size() - 1).halfWritten = true;
            }
            Sighting sighting = new Sighting(change, reading, life.lastCopy);
            sighting.relic = life.lastCopy.written == NEVER_WRITTEN && file == fileAtStartOf(slot, reading);
            sighting.wiped = wiped;
            life.sightings.add(sighting);
        }
        life.writtenUpTo = (differs || goesOn) && change instanceof Change.Write write ? write.end() : -1;
    }

    private Life startOf(int slot) {
        Reading<Version> reading = region.read(atStart, slot);
        int sector = reading.inSidecar() ? 0 : reading.firstSector();
        return new Life(
                reading, readBy(slot, new Copy(fileAtStartOf(slot, reading), sector, NEVER_WRITTEN, reading.value())));
    }

    private int fileAtStartOf(int slot, Reading<Version> reading) {
        return reading.inSidecar() ? sidecarsAtStart.getOrDefault(slot, -1) : fileAtStart;
    }

    private Copy readBy(int slot, Copy copy) {
        if (copy.version != null && !readers.getOrDefault(copy, List.of()).contains(slot)) {
            readers.computeIfAbsent(copy, unused -> new ArrayList<>(1)).add(slot);
        }
        return copy;
    }

    private static long key(int inode, int sector) {
        return (long) inode << 32 | sector;
    }

    private static boolean readAlike(Reading<Version> one, Reading<Version> other) {
        return one.found() == other.found()
                && (one.found() != Found.VALUE || Objects.equals(one.value(), other.value()));
    }
}
