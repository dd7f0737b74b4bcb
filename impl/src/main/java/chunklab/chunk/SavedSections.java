package chunklab.chunk;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads a chunk's sections, and works out from them how high its dimension is, which no chunk says outright. */
final class SavedSections {
    private SavedSections() {}

    /** A chunk with only the sections and heightmaps of this tag, which must keep the {@link LoadRules}. */
    static ChunkAccess parse(ChunkPos pos, CompoundTag chunk, WorldHeight usual) throws IOException {
        NavigableMap<Integer, CompoundTag> byY = new TreeMap<>();
        NavigableSet<Integer> filled = new TreeSet<>();
        for (CompoundTag section : chunk.getCompounds("sections")) {
            int y = section.getInt("Y").orElseThrow();
            if (section.get("BlockStates") != null || section.get("Blocks") != null) {
                throw new IOException("its sections are in a layout from before 1.18, and need an upgrade");
            }
            byY.put(y, section);
            if (section.get("block_states") != null || section.get("biomes") != null) {
                filled.add(y);
            }
        }
        int bottom = chunk.getInt("yPos")
                .filter(y -> y == y.byteValue())
                .orElse(filled.isEmpty() ? usual.minSection() : filled.first());
        ChunkAccess sections = new ChunkAccess(pos, heightOf(bottom, filled, usual));
        sections.lightOnlySections = new ArrayList<>();
        for (Map.Entry<Integer, CompoundTag> section : byY.entrySet()) {
            if (sections.contains(section.getKey() * 16)) {
                sections.put(section.getKey(), ChunkSection.of(section.getValue()));
            } else {
                sections.lightOnlySections.add(section.getValue());
            }
        }
        chunk.getCompound("Heightmaps").ifPresent(sections::readHeightmaps);
        return sections;
    }

    /** The game saves every section from the bottom up. Other programs leave empty ones out, and then the top is a guess. */
    private static WorldHeight heightOf(int bottom, NavigableSet<Integer> filled, WorldHeight usual) {
        if (!filled.isEmpty() && filled.first() <= bottom) {
            return new WorldHeight(filled.first(), filled.last() - filled.first() + 1);
        }
        WorldHeight like =
                bottom == usual.minSection() ? usual : bottom < 0 ? WorldHeight.OVERWORLD : WorldHeight.NETHER_AND_END;
        int top = Math.max(like.maxSection(), filled.isEmpty() ? bottom : filled.last());
        return new WorldHeight(bottom, top - bottom + 1);
    }
}
