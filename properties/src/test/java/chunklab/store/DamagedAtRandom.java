package chunklab.store;

import static chunklab.store.RawRegion.SECTOR;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A region with old versions, sidecars and a pruned chunk, after a few mishaps. It knows what is left of each record.
 */
final class DamagedAtRandom {
    static final ChunkPos PRUNED = new ChunkPos(31, 31);

    /** {@code offset} is that of the stream in the file, or -1 for a sidecar. */
    record Version(ChunkPos chunk, int tick, ByteBuffer nbt, ByteBuffer stream, int offset) {}

    final RawRegion region = new RawRegion();
    final List<Version> versions = new ArrayList<>();
    final List<ChunkPos> chunks;
    final StoreFolder.Kind kind;

    private final Random random;

    DamagedAtRandom(long seed) {
        random = new Random(seed);
        kind = List.of(StoreFolder.Kind.values()).get(random.nextInt(3));
        chunks = random.ints(0, 1023)
                .distinct()
                .limit(6)
                .mapToObj(slot -> new ChunkPos(slot % 32, slot / 32))
                .toList();
        List<Version> saves = new ArrayList<>(List.of(version(PRUNED, 1)));
        for (ChunkPos chunk : chunks) {
            for (int tick = 1 + random.nextInt(3); tick <= 3; tick++) {
                saves.add(version(chunk, tick));
            }
        }
        Collections.shuffle(saves, random);
        saves.forEach(this::save);
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            mishap();
        }
    }

    /** Whether every byte of its stream is still there. */
    boolean isWhole(Version version) {
        int length = version.stream.remaining();
        return version.offset < 0
                || (version.offset + length <= region.length
                        && ByteBuffer.wrap(region.bytes.array(), version.offset, length)
                                .equals(version.stream));
    }

    private Version version(ChunkPos chunk, int tick) {
        byte[] filler = new byte[random.nextInt(random.nextBoolean() ? 100 : 10_000)];
        random.nextBytes(filler);
        CompoundTag point =
                new CompoundTag().put("pos", new Tag.IntArrayTag(new int[] {16 * chunk.x(), 64, 16 * chunk.z() + 15}));
        CompoundTag tag = switch (kind) {
            case CHUNKS -> RawRegion.terrain(chunk).put("LastUpdate", new Tag.LongTag(tick));
            case ENTITIES -> new CompoundTag().put("Position", new Tag.IntArrayTag(new int[] {chunk.x(), chunk.z()}));
            case POI ->
                new CompoundTag()
                        .put(
                                "Sections",
                                new CompoundTag()
                                        .put("4", new CompoundTag().put("Records", ListTag.of(List.of(point)))));
        };
        ByteBuffer nbt =
                ByteBuffer.wrap(Nbt.write(tag.putInt("tick", tick).put("filler", new Tag.ByteArrayTag(filler))));
        return new Version(chunk, tick, nbt, nbt, 0);
    }

    /** Only tick 3 is listed. Nothing is stored uncompressed, since no reader could tell when that is garbled. */
    private void save(Version version) {
        int id = List.of(1, 2, 4).get(random.nextInt(3));
        int entry = 4 * RawRegion.slot(version.chunk);
        int location = region.bytes.getInt(entry);
        int offset = version.tick == 3 && random.nextInt(8) == 0 ? -1 : region.length + 5;
        byte[] nbt = new byte[version.nbt.remaining()];
        version.nbt.get(0, nbt);
        if (offset < 0) {
            region.addSidecar(version.chunk, nbt, id, 0);
        } else {
            region.add(version.chunk, nbt, id, random.nextInt(4) / 3);
        }
        if (version.tick < 3) {
            region.bytes.putInt(entry, location);
        }
        versions.add(new Version(
                version.chunk, version.tick, version.nbt, ByteBuffer.wrap(RawRegion.stream(nbt, id)), offset));
    }

    private void mishap() {
        ByteBuffer bytes = region.bytes;
        int entry = 4 * RawRegion.slot(chunks.get(random.nextInt(chunks.size())));
        int other = 4 * RawRegion.slot(chunks.get(random.nextInt(chunks.size())));
        int location = bytes.getInt(entry);
        int sector = SECTOR * (2 + random.nextInt(Math.max(1, region.length / SECTOR - 2)));
        // An entry that leads to another chunk's points of interest cannot be told from a sound one.
        switch (random.nextInt(kind == StoreFolder.Kind.POI ? 10 : 13)) {
            case 0 -> bytes.put(0, new byte[2 * SECTOR]);
            case 1 -> garbage(0, 2 * SECTOR);
            case 2 -> garbage(entry / 512 * 512, 512);
            case 3 -> bytes.putInt(entry, List.of(0x101, 0x7FFF01, -1).get(random.nextInt(3)));
            case 4 -> bytes.put(entry + 3, (byte) (location == 0 ? 0 : random.nextInt(6)));
            case 5 -> bytes.putInt(sector, random.nextBoolean() ? random.nextInt() : random.nextInt(8 * SECTOR));
            case 6 -> bytes.put(sector + 4, (byte) random.nextInt(127));
            case 7 -> garbage(sector + random.nextInt(200), 1 + random.nextInt(50));
            case 8 -> bytes.put(sector, new byte[SECTOR]);
            case 9 -> region.length = Math.min(region.length, sector + random.nextInt(SECTOR));
            case 10 -> bytes.putInt(entry, (sector / SECTOR) << 8 | 3);
            case 11 -> bytes.putInt(entry, bytes.getInt(other));
            default -> bytes.putInt(entry, bytes.getInt(other)).putInt(other, location);
        }
    }

    private void garbage(int offset, int length) {
        byte[] garbage = new byte[length];
        random.nextBytes(garbage);
        region.bytes.put(offset, garbage);
    }
}
