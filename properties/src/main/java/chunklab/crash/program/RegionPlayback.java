package chunklab.crash.program;

import static chunklab.crash.PlainReader.SECTOR;

import chunklab.crash.recording.Change;
import chunklab.crash.recording.Playback;
import chunklab.grid.RegionPos;
import chunklab.sim.InodeDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Plays a region's changes, and says which chunks each one touches, so that only those need be read again. */
final class RegionPlayback {
    /** The sectors from {@code first} up to {@code end}. */
    record Span(int first, int end) {
        /** A record under the highest count may be longer still. */
        static Span of(int entry) {
            return new Span(entry >>> 8, (entry & 255) == 255 ? Integer.MAX_VALUE : (entry >>> 8) + (entry & 255));
        }

        /** Of a write or a change of size. */
        static Span of(Change change, long sizeBefore) {
            if (change instanceof Change.Write write) {
                return between(Math.min(sizeBefore, write.position()), write.end());
            }
            long size = ((Change.Resize) change).size();
            return between(Math.min(sizeBefore, size), Math.max(sizeBefore, size));
        }

        private static Span between(long from, long to) {
            return new Span((int) (from / SECTOR), (int) ((to + SECTOR - 1) / SECTOR));
        }

        boolean overlaps(Span other) {
            return first < other.end && other.first < end;
        }
    }

    final InodeDisk disk;

    /** The header's first table, as a read sees it. */
    int[] entries = new int[RegionPos.CHUNKS];

    /** The inode that has the region's name. */
    int file;

    /** Those of the region file that the last change wrote or cut off. */
    Span changedSectors = new Span(0, 0);

    private final Region region;
    private final Playback playback;
    private final Map<Integer, Integer> sidecarOfSlot = new HashMap<>();

    RegionPlayback(Region region) throws IOException {
        this.region = region;
        this.playback = region.history.play();
        this.disk = playback.disk();
        findFiles(new BitSet());
    }

    int inodeOf(Change change) {
        return playback.inodeOf(change.node());
    }

    int sidecarOf(int slot) {
        return sidecarOfSlot.getOrDefault(slot, InodeDisk.NOTHING);
    }

    /** Returns the slots that may now read differently. */
    BitSet apply(Change change) throws IOException {
        long sizeBefore = file < 0 ? 0 : disk.sizeOf(file);
        playback.apply(change);
        BitSet touched = new BitSet();
        changedSectors = new Span(0, 0);
        if (change instanceof Change.Name name) {
            Integer slot = region.sidecars.get(name.name());
            if (slot == null) {
                findFiles(touched);
            } else {
                findSidecar(slot, touched);
            }
        } else if (change instanceof Change.Write || change instanceof Change.Resize) {
            if (inodeOf(change) == file) {
                changedSectors = Span.of(change, sizeBefore);
                if (changedSectors.first == 0) {
                    readHeader(touched);
                }
                touchAll(changedSectors, touched);
            }
            sidecarOfSlot.forEach(
                    (slot, sidecar) -> touched.set(slot, touched.get(slot) || sidecar == inodeOf(change)));
        }
        return touched;
    }

    private void findFiles(BitSet touched) {
        int before = file;
        file = disk.fileAt(region.path);
        readHeader(touched);
        if (file != before) {
            touchAll(new Span(0, Integer.MAX_VALUE), touched);
        }
        region.sidecars.values().forEach(slot -> findSidecar(slot, touched));
    }

    private void findSidecar(int slot, BitSet touched) {
        int sidecar = disk.fileAt(region.sidecarOf(slot));
        if (sidecar != sidecarOf(slot)) {
            sidecarOfSlot.put(slot, sidecar);
            touched.set(slot);
        }
    }

    private void readHeader(BitSet touched) {
        byte[] table = disk.visible()
                .contentsOf(region.path)
                .map(contents -> contents.read(0, SECTOR))
                .orElse(new byte[0]);
        int[] before = entries;
        entries = new int[before.length];
        ByteBuffer.wrap(Arrays.copyOf(table, SECTOR)).asIntBuffer().get(entries);
        for (int slot = 0; slot < entries.length; slot++) {
            if (entries[slot] != before[slot]) {
                touched.set(slot);
            }
        }
    }

    private void touchAll(Span sectors, BitSet touched) {
        for (int slot = 0; slot < entries.length; slot++) {
            if (entries[slot] != 0 && Span.of(entries[slot]).overlaps(sectors)) {
                touched.set(slot);
            }
        }
    }
}
