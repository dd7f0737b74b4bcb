package chunklab.chunk;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.NbtException;
import chunklab.nbt.Tag;
import chunklab.pyramid.ChunkStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A chunk between memory and NBT. On the way out the server thread copies and a worker encodes; on the way in a worker
 * parses and the server thread takes the chunk. The layout is 26.2's.
 */
public final class ChunkSnapshot {
    /** 26.2. */
    public static final int DATA_VERSION = 4903;

    private static final List<String> MODELLED_KEYS =
            List.of("sections", "Heightmaps", "structures", "entities", "isLightOn");

    private final ChunkContents contents;

    private ChunkSnapshot(ChunkContents contents) {
        this.contents = contents;
    }

    /** Later changes to the chunk do not reach the copy. */
    public static ChunkSnapshot copyOf(ChunkAccess chunk) {
        return new ChunkSnapshot(chunk.contents.copy());
    }

    /** A proto chunk at the saved status, or an imposter over a full one. It takes this snapshot's data over. */
    public ProtoChunk toChunk() {
        return contents.status == ChunkStatus.FULL ? new LevelChunk(contents).imposter() : new ProtoChunk(contents);
    }

    public CompoundTag toTag() {
        Sections sections = contents.sections;
        List<CompoundTag> sectionTags = new ArrayList<>(contents.lightOnlySections);
        for (int y = sections.minY(); sections.contains(y); y += 16) {
            sectionTags.add(
                    Objects.requireNonNullElseGet(sections.at(y), Section::new).toTag(y >> 4));
        }
        sectionTags.sort(Comparator.comparing(section -> section.getInt("Y").orElseThrow()));

        ListTag none = ListTag.of(List.of());
        CompoundTag tag = new CompoundTag()
                .put("LastUpdate", new Tag.LongTag(0))
                .put("InhabitedTime", new Tag.LongTag(0))
                .put("block_entities", none)
                .put("block_ticks", none)
                .put("fluid_ticks", none)
                .put("PostProcessing", ListTag.of(Collections.nCopies(sections.height() / 16, none)));
        contents.otherTags.forEach(tag::put);
        // An older chunk keeps its version, so that the game still upgrades the parts that only pass through here.
        tag.putInt(
                        "DataVersion",
                        Math.min(DATA_VERSION, tag.getInt("DataVersion").orElse(DATA_VERSION)))
                .putInt("xPos", contents.pos.x())
                .putInt("yPos", sections.minSection)
                .putInt("zPos", contents.pos.z())
                .putString("Status", contents.status.savedName())
                .put("sections", ListTag.of(sectionTags))
                .put("Heightmaps", sections.heightmapsTag())
                .put("structures", structuresTag());
        if (contents.lightCorrect) {
            tag.putByte("isLightOn", 1);
        }
        if (contents.status != ChunkStatus.FULL || !contents.entities.isEmpty()) {
            tag.put("entities", ListTag.of(contents.entities));
        }
        return tag;
    }

    /**
     * Takes over the arrays of {@code tag}.
     *
     * @throws NbtException if it is not a whole chunk, or not the chunk at {@code pos}
     * @throws IOException if it is sound, but in the layout from before 1.18
     */
    public static ChunkSnapshot parse(ChunkPos pos, CompoundTag tag) throws IOException {
        if (tag.getCompound("Level").isPresent()) {
            throw new IOException("it is in the layout from before 1.18, and needs an upgrade");
        }
        String status = tag.getString("Status").orElseThrow(() -> new NbtException("it has no status"));
        ChunkPos recorded = new ChunkPos(
                tag.getInt("xPos").orElse(pos.x()), tag.getInt("zPos").orElse(pos.z()));
        if (!recorded.equals(pos)) {
            throw new NbtException("it holds chunk " + recorded);
        }
        List<CompoundTag> lightOnly = new ArrayList<>();
        Sections sections = parseSections(tag, lightOnly);
        CompoundTag others = tag.shallowCopy();
        MODELLED_KEYS.forEach(others::remove);

        ChunkContents contents = new ChunkContents(pos, sections, others, lightOnly);
        contents.status = ChunkStatus.ofSavedName(status).orElseThrow(() -> new NbtException("its status is unknown"));
        contents.lightCorrect = tag.getInt("isLightOn").orElse(0) != 0;
        contents.entities = tag.getCompounds("entities");
        contents.starts = structureStarts(tag);
        contents.references = structureReferences(tag);
        return new ChunkSnapshot(contents);
    }

    /** The valid starts in a chunk's tag, or in a scan of its {@code structures.starts}. */
    public static Map<String, CompoundTag> structureStarts(CompoundTag chunk) {
        Map<String, CompoundTag> starts = new TreeMap<>();
        structures(chunk, "starts").forEach((id, value) -> {
            if (value instanceof CompoundTag start && !start.getString("id").equals(Optional.of("INVALID"))) {
                starts.put(id, start);
            }
        });
        return Collections.unmodifiableMap(starts);
    }

    private static Map<String, List<ChunkPos>> structureReferences(CompoundTag chunk) {
        Map<String, List<ChunkPos>> references = new TreeMap<>();
        structures(chunk, "References").forEach((id, value) -> {
            if (value instanceof Tag.LongArrayTag keys) {
                references.put(
                        id,
                        Arrays.stream(keys.value()).mapToObj(ChunkPos::ofKey).toList());
            }
        });
        return Collections.unmodifiableMap(references);
    }

    private static CompoundTag structures(CompoundTag chunk, String key) {
        return chunk.getCompound("structures")
                .flatMap(tag -> tag.getCompound(key))
                .orElseGet(CompoundTag::new);
    }

    private CompoundTag structuresTag() {
        CompoundTag starts = new CompoundTag();
        contents.starts.forEach(starts::put);
        CompoundTag references = new CompoundTag();
        contents.references.forEach((id, chunks) -> references.put(
                id,
                new Tag.LongArrayTag(chunks.stream().mapToLong(ChunkPos::key).toArray())));
        return new CompoundTag().put("starts", starts).put("References", references);
    }

    /** The game saves every section of its dimension, so those with blocks or biomes give the height. */
    private static Sections parseSections(CompoundTag chunk, List<CompoundTag> lightOnly) throws NbtException {
        NavigableMap<Integer, CompoundTag> byY = new TreeMap<>();
        NavigableSet<Integer> filled = new TreeSet<>();
        for (CompoundTag section : chunk.getCompounds("sections")) {
            int y = section.getInt("Y").orElseThrow(() -> new NbtException("a section has no Y"));
            if (y != (byte) y) {
                throw new NbtException("a section has a Y of " + y);
            }
            byY.put(y, section);
            if (section.get("block_states") != null || section.get("biomes") != null) {
                filled.add(y);
            }
        }
        Sections sections = filled.isEmpty()
                ? ChunkContents.overworldSections()
                : new Sections(filled.first(), filled.last() - filled.first() + 1);
        for (Map.Entry<Integer, CompoundTag> section : byY.entrySet()) {
            if (sections.contains(section.getKey() * 16)) {
                sections.put(section.getKey(), Section.of(section.getValue()));
            } else {
                lightOnly.add(section.getValue());
            }
        }
        chunk.getCompound("Heightmaps").ifPresent(sections::readHeightmaps);
        return sections;
    }
}
