package chunklab.worlds.repair;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.NbtScan;
import chunklab.nbt.Tag;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The entities in a record of any store and version. They are numbered in order, each before its passengers. */
final class SavedEntities {
    static final NbtScan FIELDS = NbtScan.of(
            Stream.concat(RecordedPosition.FIELDS.stream(), Stream.of("Entities", "entities", "Level.Entities"))
                    .toArray(String[]::new));

    static final List<String> COUNTS = List.of("Entities#", "entities#", "Level.Entities#");

    /** An unfinished chunk keeps its own in lower case, from 1.18. */
    private static final List<String> LISTS = List.of("Entities", "entities");

    private static final String PASSENGERS = "Passengers";

    private SavedEntities() {}

    static List<CompoundTag> in(Copy copy) throws IOException {
        return copy.holdsEntities() ? in(copy.pick(FIELDS)) : List.of();
    }

    /** Whether a scan for the {@link #COUNTS} has found any. */
    static boolean areCountedIn(CompoundTag fields) {
        return LISTS.stream()
                .anyMatch(key -> RecordedPosition.bodyOf(fields).getInt(key).orElse(0) > 0);
    }

    static List<CompoundTag> in(CompoundTag root) {
        return withPassengers(LISTS.stream()
                .flatMap(key -> RecordedPosition.bodyOf(root).getCompounds(key).stream())
                .toList());
    }

    static List<CompoundTag> withPassengers(List<CompoundTag> entities) {
        List<CompoundTag> all = new ArrayList<>();
        for (CompoundTag entity : entities) {
            all.add(entity);
            all.addAll(withPassengers(entity.getCompounds(PASSENGERS)));
        }
        return all;
    }

    /** Whatever grows up has this key. */
    static boolean isAnAnimal(CompoundTag entity) {
        return entity.get("ForcedAge") != null;
    }

    /** Whether the game would never have despawned it. */
    static boolean lasts(CompoundTag entity) {
        return isAnAnimal(entity) || entity.getInt("PersistenceRequired").orElse(0) != 0;
    }

    /** It was two longs before 1.16. */
    static Optional<UUID> idOf(CompoundTag entity) {
        if (entity.get("UUID") instanceof Tag.IntArrayTag id && id.value().length == 4) {
            ByteBuffer bits = ByteBuffer.allocate(2 * Long.BYTES);
            bits.asIntBuffer().put(id.value());
            return Optional.of(new UUID(bits.getLong(), bits.getLong()));
        }
        return entity.get("UUIDMost") instanceof Tag.LongTag most
                        && entity.get("UUIDLeast") instanceof Tag.LongTag least
                ? Optional.of(new UUID(most.value(), least.value()))
                : Optional.empty();
    }

    static boolean standsIn(CompoundTag entity, ChunkPos chunk) {
        return entity.get("Pos") instanceof ListTag pos
                && pos.elements().size() == 3
                && pos.elements().get(0) instanceof Tag.DoubleTag x
                && pos.elements().get(2) instanceof Tag.DoubleTag z
                && ChunkPos.ofBlock((int) Math.floor(x.value()), (int) Math.floor(z.value()))
                        .equals(chunk);
    }

    /** Changes the record. A passenger of an entity that is left out takes its place. */
    static CompoundTag without(CompoundTag root, BitSet leftOut) {
        List<CompoundTag> all = in(root);
        Set<CompoundTag> gone = Collections.newSetFromMap(new IdentityHashMap<>());
        leftOut.stream().forEach(number -> gone.add(all.get(number)));
        LISTS.forEach(key -> prune(RecordedPosition.bodyOf(root), key, gone));
        return root;
    }

    private static void prune(CompoundTag owner, String key, Set<CompoundTag> gone) {
        List<CompoundTag> kept = new ArrayList<>();
        for (CompoundTag entity : owner.getCompounds(key)) {
            prune(entity, PASSENGERS, gone);
            kept.addAll(gone.contains(entity) ? entity.getCompounds(PASSENGERS) : List.of(entity));
        }
        if (!owner.getCompounds(key).isEmpty()) {
            owner.put(key, ListTag.of(kept));
        }
    }
}
