package chunklab.level;

import chunklab.chunk.BlockState;
import chunklab.chunk.ChunkAccess;
import chunklab.chunk.ChunkView;
import chunklab.exec.ServerLoop;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Points of interest, by chunk and section. They can always be derived again from the blocks.
 *
 * <p>The game never looks again at a section that is saved as valid, and it and its mods know more blocks than {@link
 * PointOfInterest} does. So a section that is derived or edited here is never valid, and keeps the points that we cannot
 * judge.
 */
final class PoiStorage extends ColumnStorage<Map<Integer, PoiStorage.PoiSection>> {
    /** A section that is not valid, like one that is missing, has yet to be checked against its blocks. */
    record PoiSection(boolean valid, List<PointOfInterest> points) {}

    /** A level that does not generate writes only what was edited. */
    private final boolean savesWhatItDerives;

    PoiStorage(GuardedReader reader, ServerLoop server, boolean savesWhatItDerives) {
        super(reader, server, Runnable::run);
        this.savesWhatItDerives = savesWhatItDerives;
    }

    /** Derives the sections that are missing or not valid; with {@code all}, the valid ones too. */
    void derive(ChunkAccess chunk, boolean all) {
        edit(chunk, sections -> {
            boolean changed = false;
            for (int y = chunk.minY(); y < chunk.minY() + chunk.height(); y += 16) {
                PoiSection old = sections.get(y >> 4);
                if (old == null ? chunk.mayContain(y, PointOfInterest::isMadeBy) : all || !old.valid()) {
                    changed |= replace(sections, y, scan(chunk, y, old == null ? List.of() : old.points()));
                }
            }
            return changed && savesWhatItDerives;
        });
    }

    /** Any block may make a point, for all that we know. A section that is not saved is one that the game will scan. */
    void onBlockChanged(ChunkAccess chunk, int x, int y, int z, BlockState before, BlockState after) {
        Optional<PointOfInterest> point = PointOfInterest.of(after, x, y, z);
        boolean stays = point.equals(PointOfInterest.of(before, x, y, z))
                && (point.isPresent() || before.name().equals(after.name()));
        edit(chunk, sections -> {
            PoiSection old = sections.get(y >> 4);
            List<PointOfInterest> points = new ArrayList<>(old == null ? List.of() : old.points());
            if (!stays) {
                points.removeIf(other -> other.isAt(x, y, z));
                point.ifPresent(points::add);
            }
            return (old != null || !points.isEmpty()) && replace(sections, y, points);
        });
    }

    /** Says whether that changed anything. */
    private static boolean replace(Map<Integer, PoiSection> sections, int y, List<PointOfInterest> points) {
        PoiSection old = sections.put(y >> 4, new PoiSection(false, points));
        return old == null || old.valid() || !Set.copyOf(old.points()).equals(Set.copyOf(points));
    }

    List<PointOfInterest> pointsIn(ChunkPos chunk) throws IOException {
        return getOrLoad(chunk).values().stream()
                .flatMap(section -> section.points().stream())
                .toList();
    }

    /** A point that was known already keeps its claims. */
    private static List<PointOfInterest> scan(ChunkView chunk, int bottom, List<PointOfInterest> known) {
        List<PointOfInterest> points = new ArrayList<>();
        Map<BlockState, Boolean> makesPoint = new HashMap<>();
        for (int cell = 0; cell < 16 * 16 * 16; cell++) {
            int x = chunk.pos().x() * 16 + (cell & 15);
            int y = bottom + (cell >> 8);
            int z = chunk.pos().z() * 16 + ((cell >> 4) & 15);
            BlockState state = chunk.block(x, y, z);
            if (makesPoint.computeIfAbsent(state, PointOfInterest::isMadeBy)) {
                PointOfInterest found = PointOfInterest.of(state, x, y, z).orElseThrow();
                points.add(known.stream()
                        .filter(old -> old.isAt(x, y, z) && old.type().equals(found.type()))
                        .findFirst()
                        .orElse(found));
            }
        }
        known.stream()
                .filter(old -> old.isBeyondOurList(chunk.block(old.x(), old.y(), old.z())))
                .forEach(points::add);
        return points;
    }

    @Override
    Map<Integer, PoiSection> empty() {
        return new TreeMap<>();
    }

    /** As in the game, what does not parse is no damage: its section is derived again. */
    @Override
    Map<Integer, PoiSection> parse(ChunkPos chunk, CompoundTag tag) {
        Map<Integer, PoiSection> sections = empty();
        tag.getCompound("Sections").orElseGet(CompoundTag::new).forEach((y, value) -> {
            if (y.matches("-?\\d{1,4}") && value instanceof CompoundTag section) {
                List<CompoundTag> saved = section.getCompounds("Records");
                List<PointOfInterest> points =
                        saved.stream().flatMap(PoiStorage::parsePoint).toList();
                boolean valid = section.getInt("Valid").orElse(0) != 0 && points.size() == saved.size();
                sections.put(Integer.valueOf(y), new PoiSection(valid, points));
            }
        });
        return sections;
    }

    private static Stream<PointOfInterest> parsePoint(CompoundTag tag) {
        if (tag.get("type") instanceof Tag.StringTag type
                && tag.get("pos") instanceof Tag.IntArrayTag pos
                && pos.value().length == 3) {
            int[] at = pos.value();
            return Stream.of(new PointOfInterest(
                    type.value(),
                    at[0],
                    at[1],
                    at[2],
                    tag.getInt("free_tickets").orElse(0)));
        }
        return Stream.empty();
    }

    @Override
    boolean encode(ChunkPos chunk, Map<Integer, PoiSection> sections, CompoundTag into) {
        CompoundTag saved = new CompoundTag();
        sections.forEach((y, section) -> saved.put(
                y.toString(),
                new CompoundTag()
                        .putByte("Valid", section.valid() ? 1 : 0)
                        .put(
                                "Records",
                                ListTag.of(section.points().stream()
                                        .map(PoiStorage::toTag)
                                        .toList()))));
        into.put("Sections", saved);
        return !sections.isEmpty();
    }

    private static CompoundTag toTag(PointOfInterest point) {
        return new CompoundTag()
                .put("pos", new Tag.IntArrayTag(new int[] {point.x(), point.y(), point.z()}))
                .putInt("free_tickets", point.freeTickets())
                .putString("type", point.type());
    }
}
