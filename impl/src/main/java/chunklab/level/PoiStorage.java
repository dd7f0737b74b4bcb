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
import java.util.TreeMap;
import java.util.stream.Stream;

/** Points of interest, by chunk and section. They can always be derived again from the blocks. */
final class PoiStorage extends ColumnStorage<Map<Integer, PoiStorage.Section>> {
    /** A section that is not valid, like one that is missing, has yet to be checked against its blocks. */
    record Section(boolean valid, List<PointOfInterest> points) {}

    PoiStorage(SaveLedger ledger, GuardedReader reader, ServerLoop server) {
        super(ledger, reader, server);
    }

    /** Derives the sections that are missing or not valid; with {@code all}, the valid ones too. */
    void derive(ChunkAccess chunk, boolean all) {
        edit(chunk, sections -> {
            boolean changed = false;
            for (int y = chunk.minY(); y < chunk.minY() + chunk.height(); y += 16) {
                Section old = sections.get(y >> 4);
                if (old == null ? chunk.mayContain(y, PointOfInterest::isMadeBy) : all || !old.valid()) {
                    Section fresh = new Section(true, scan(chunk, y, old == null ? List.of() : old.points()));
                    changed |= !fresh.equals(sections.put(y >> 4, fresh));
                }
            }
            return changed;
        });
    }

    void onBlockChanged(ChunkAccess chunk, int x, int y, int z, BlockState before, BlockState after) {
        Optional<PointOfInterest> point = PointOfInterest.of(after, x, y, z);
        if (point.equals(PointOfInterest.of(before, x, y, z))) {
            return;
        }
        edit(chunk, sections -> {
            Section old = sections.getOrDefault(y >> 4, new Section(true, List.of()));
            Stream<PointOfInterest> others = old.points().stream().filter(other -> !other.isAt(x, y, z));
            sections.put(
                    y >> 4,
                    new Section(
                            old.valid(), Stream.concat(others, point.stream()).toList()));
            return true;
        });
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
        return points;
    }

    @Override
    Map<Integer, Section> empty() {
        return new TreeMap<>();
    }

    /** As in the game, what does not parse is no damage: its section is derived again. */
    @Override
    Map<Integer, Section> parse(ChunkPos chunk, CompoundTag tag) {
        Map<Integer, Section> sections = empty();
        tag.getCompound("Sections").orElseGet(CompoundTag::new).forEach((y, value) -> {
            if (y.matches("-?\\d{1,4}") && value instanceof CompoundTag section) {
                List<CompoundTag> saved = section.getCompounds("Records");
                List<PointOfInterest> points =
                        saved.stream().flatMap(PoiStorage::parsePoint).toList();
                boolean valid = section.getInt("Valid").orElse(0) != 0 && points.size() == saved.size();
                sections.put(Integer.valueOf(y), new Section(valid, points));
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
    boolean encode(ChunkPos chunk, Map<Integer, Section> sections, CompoundTag into) {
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
