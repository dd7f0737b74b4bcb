package chunklab.worlds.repair;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.disk.LockedFile;
import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.region.FileSwap;
import chunklab.region.KeptAside;
import chunklab.region.Payload;
import chunklab.region.RegionBitmap;
import chunklab.region.RegionHeader;
import chunklab.worlds.survey.ChunkSummary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Carries out a {@link Mending}. The new file is the old one with another header, and with what had no place of its
 * own added. So sound chunks, damaged ones that stay, and unlisted records all keep their bytes and their sectors.
 *
 * <p>Nothing is replaced or removed before its copy is durable, and the file is replaced in one step. The check is
 * {@code aCrashOrAFullDiskAtAnyPointLosesNothingAndASecondRunFinishes}.
 */
final class RegionRewrite {
    /** No NBT ends in this byte, so it cannot make a record that the file's end had cut off seem whole. */
    private static final byte FILLER = (byte) 0xFF;

    private final Mending mending;
    private final RegionBytes old;
    private final Disk disk;
    private final RegionHeader header;
    private final int now;

    /** No chunk gets a sector that another entry names, since the game frees it when it saves that other chunk. */
    private final BitSet named = new BitSet();

    RegionRewrite(Mending mending, InstantSource clock) {
        this.mending = mending;
        this.old = mending.region.bytes();
        this.disk = old.disk();
        this.header = mending.header();
        this.now = (int) clock.instant().getEpochSecond();
    }

    void run(SoleWriter writer, Path world) throws IOException {
        boolean existed = disk.exists(old.path());
        if (!existed) {
            NewFiles.createFolderOf(old.path(), disk);
        }
        // A sidecar that is no longer named would be deleted by the game's next save of its chunk.
        List<Path> spent = Stream.concat(mending.placed.keySet().stream(), mending.dropped.stream())
                .filter(chunk -> !keepsItsSidecar(chunk))
                .map(old::sidecarOf)
                .filter(disk::exists)
                .toList();
        try (LockedFile file = writer.lock(old.path())) {
            if (existed) {
                KeptAside.copy(disk, old.path());
            } else {
                NewFiles.giveToOwnerOf(world, old.path(), disk);
            }
            for (Path sidecar : spent) {
                KeptAside.copy(disk, sidecar);
            }
            FileSwap swap = new FileSwap(file);
            swap.run(out -> write(out, swap));
            for (Path sidecar : spent) {
                if (!swap.hasStaged(sidecar)) {
                    disk.delete(sidecar);
                }
            }
        }
    }

    private void write(DiskFile out, FileSwap swap) throws IOException {
        // Records below a header that lists none would pass for a wiped file.
        if (header.nextPresent(0) >= 0) {
            out.writeFully(header.bytes(), 0);
            KeptAside.transfer(old.file(), out);
            fillUpTo(out, RegionHeader.offsetOf(old.sectors()));
            for (ChunkPos chunk : ChunkSet.where(mending.region.pos(), chunk -> !mending.changes(chunk))) {
                int first = RegionHeader.firstSector(old.locationOf(chunk));
                named.set(first, first + RegionHeader.sectorCount(old.locationOf(chunk)));
            }
            List<ChunkPos> homeless = new ArrayList<>();
            for (Map.Entry<ChunkPos, Placement> one : mending.placed.entrySet()) {
                if (!relist(out, one.getKey(), one.getValue())) {
                    homeless.add(one.getKey());
                }
            }
            RegionBitmap space = erase(out);
            for (ChunkPos chunk : homeless) {
                append(out, space, chunk, swap);
            }
        }
        out.writeFully(header.bytes(), 0);
        old.close();
    }

    /** Lists a record where it lies, if it can stay there. */
    private boolean relist(DiskFile out, ChunkPos chunk, Placement placement) throws IOException {
        Copy copy = placement.winner().copy();
        int first = copy.extent().firstSector();
        long offset = RegionHeader.offsetOf(first);
        long end = offset + RegionHeader.RECORD_HEADER_BYTES + copy.extent().length();
        byte[] trailer = placement.trailer();
        if (placement.winner().from() != Source.FILE
                || !placement.leftOut().isEmpty()
                || !copy.asStored()
                || copy.extent().offset() != offset
                || first < RegionHeader.SECTORS
                || end + trailer.length > RegionHeader.offsetOf(first + copy.sectors())
                || !named.get(first, first + copy.sectors()).isEmpty()) {
            return false;
        }
        out.writeFully(
                ByteBuffer.allocate(Integer.BYTES)
                        .putInt(copy.extent().length() + 1)
                        .array(),
                offset);
        out.writeFully(trailer, end);
        named.set(first, first + copy.sectors());
        point(chunk, RegionHeader.location(first, copy.sectors()), placement);
        return true;
    }

    /** Returns the space for new records: what was erased, and what lies past the end. */
    private RegionBitmap erase(DiskFile out) throws IOException {
        RegionBitmap space = new RegionBitmap();
        named.stream().forEach(sector -> space.force(sector, 1));
        for (int sector = RegionHeader.SECTORS; sector < old.sectors(); sector++) {
            if (mending.erased.get(sector) && !named.get(sector)) {
                out.writeFully(Debris.erasedSector(), RegionHeader.offsetOf(sector));
            } else {
                space.force(sector, 1);
            }
        }
        return space;
    }

    private void append(DiskFile out, RegionBitmap space, ChunkPos chunk, FileSwap swap) throws IOException {
        Placement placement = requireNonNull(mending.placed.get(chunk));
        Copy copy = placement.winner().copy();
        Payload payload = placement.payload();
        // A long record stays one: its game may be too old to read a sidecar.
        boolean external =
                keepsItsSidecar(chunk) || (payload.needsSidecar() && copy.sectors() <= RegionHeader.MAX_SECTOR_COUNT);
        if (external && !keepsItsSidecar(chunk)) {
            payload = asItsStubSays(chunk, payload);
            swap.stageSidecar(old.sidecarOf(chunk), payload);
        }
        byte[] record = external ? RegionHeader.stub(payload.compression()) : RegionHeader.inFileRecord(payload);
        record = RegionHeader.followedBy(record, placement.trailer());
        int count = RegionHeader.sectorsFor(record.length);
        int first = space.allocate(count);
        fillUpTo(out, RegionHeader.offsetOf(first));
        out.writeFully(record, RegionHeader.offsetOf(first));
        point(chunk, RegionHeader.location(first, count), placement);
    }

    /** The sidecar is replaced before the file, and meanwhile a sound chunk's old stub must still fit it. */
    private Payload asItsStubSays(ChunkPos chunk, Payload payload) throws IOException {
        ChunkSummary sound = mending.region.sound().get(chunk);
        return sound == null || !sound.entry().inSidecar() || sound.compression() == payload.compression()
                ? payload
                : Payload.compress(payload.decompress(Copy.ENGINE), sound.compression(), Copy.ENGINE);
    }

    private boolean keepsItsSidecar(ChunkPos chunk) {
        Placement placement = mending.placed.get(chunk);
        return placement != null
                && placement.winner().from() == Source.SIDECAR
                && placement.winner().copy().asStored()
                && placement.leftOut().isEmpty();
    }

    /** Map renderers draw a chunk again when its timestamp changes, so only the same version keeps it. */
    private void point(ChunkPos chunk, int location, Placement placement) {
        boolean same = !placement.mayBeOlder() && old.wasSaved(chunk) && old.timestampOf(chunk) <= now;
        header.set(chunk.region().slotOf(chunk), location, same ? old.timestampOf(chunk) : now);
    }

    private static void fillUpTo(DiskFile out, long offset) throws IOException {
        for (long at = out.size(); at < offset; at = out.size()) {
            byte[] filler = new byte[(int) Math.min(offset - at, RegionHeader.SECTOR_BYTES)];
            Arrays.fill(filler, FILLER);
            out.writeFully(filler, at);
        }
    }
}
