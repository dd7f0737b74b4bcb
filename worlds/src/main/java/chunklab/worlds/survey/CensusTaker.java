package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.nbt.NbtCursor;
import chunklab.nbt.NbtException;
import chunklab.nbt.TagId;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.util.Optional;

/** Adds up a {@link Census}. It builds no tree, since the chunks that matter most are those too large for one. */
final class CensusTaker {
    private static final int MOST_TYPES = 1000;

    private final BoundedSums entities = new BoundedSums(MOST_TYPES);
    private final BoundedSums blockEntities = new BoundedSums(MOST_TYPES);
    private final BoundedSums points = new BoundedSums(MOST_TYPES);
    private final BoundedSums bytesByKey = new BoundedSums(MOST_TYPES);
    private final BoundedSums bytesByType = new BoundedSums(MOST_TYPES);

    /** Of a record of any store and version. Empty if it is absent. Throws unless it is whole NBT. */
    static Optional<Census> of(RegionFile file, ChunkPos chunk) throws IOException {
        return file.read(chunk, (nbt, length) -> {
            CensusTaker taker = new CensusTaker();
            taker.readChunk(new NbtCursor(nbt, length), 1);
            return taker.census();
        });
    }

    void add(Census more) {
        entities.addAll(more.entities());
        blockEntities.addAll(more.blockEntities());
        points.addAll(more.pointsOfInterest());
        bytesByKey.addAll(more.bytesByKey());
        bytesByType.addAll(more.bytesByType());
    }

    Census census() {
        return new Census(
                entities.largestFirst(),
                blockEntities.largestFirst(),
                points.largestFirst(),
                bytesByKey.largestFirst(),
                bytesByType.largestFirst());
    }

    /** Each method reads the members of one compound, which is {@code depth} deep. */
    private void readChunk(NbtCursor in, int depth) throws NbtException {
        for (int id = in.nextMemberId(); id != TagId.END; id = in.nextMemberId()) {
            String key = in.nextString();
            int start = in.position();
            if (id == TagId.COMPOUND && depth == 1 && key.equals("Level")) {
                readChunk(in, depth + 1);
                continue;
            } else if (id == TagId.COMPOUND && key.equals("Sections")) {
                readPoints(in, depth + 1);
            } else if (id == TagId.LIST && (key.equals("Entities") || key.equals("entities"))) {
                readList(in, depth + 1, entities, true);
            } else if (id == TagId.LIST && (key.equals("TileEntities") || key.equals("block_entities"))) {
                readList(in, depth + 1, blockEntities, true);
            } else {
                in.skip(id, depth + 1);
            }
            bytesByKey.add(key, in.position() - start);
        }
    }

    /** Of all the sections, or of one. */
    private void readPoints(NbtCursor in, int depth) throws NbtException {
        NbtCursor.checkDepth(depth);
        for (int id = in.nextMemberId(); id != TagId.END; id = in.nextMemberId()) {
            String key = in.nextString();
            if (id == TagId.COMPOUND) {
                readPoints(in, depth + 1);
            } else if (id == TagId.LIST && key.equals("Records")) {
                readList(in, depth + 1, points, false);
            } else {
                in.skip(id, depth + 1);
            }
        }
    }

    private void readList(NbtCursor in, int depth, BoundedSums counts, boolean weighed) throws NbtException {
        NbtCursor.checkDepth(depth);
        int elementId = in.nextId();
        for (int left = in.nextListCount(elementId); left > 0; left--) {
            if (elementId == TagId.COMPOUND) {
                int start = in.position();
                String type = readThing(in, depth + 1, counts);
                counts.add(type, 1);
                if (weighed) {
                    bytesByType.add(type, in.position() - start);
                }
            } else {
                in.skip(elementId, depth + 1);
            }
        }
    }

    /** Returns its type. The bytes of passengers are put down to what they ride. */
    private String readThing(NbtCursor in, int depth, BoundedSums counts) throws NbtException {
        String typeKey = counts == points ? "type" : "id";
        String type = "";
        for (int id = in.nextMemberId(); id != TagId.END; id = in.nextMemberId()) {
            String key = in.nextString();
            if (id == TagId.STRING && key.equals(typeKey)) {
                type = in.nextString();
            } else if (id == TagId.LIST && key.equals("Passengers")) {
                readList(in, depth + 1, entities, false);
            } else {
                in.skip(id, depth + 1);
            }
        }
        return type;
    }
}
