package chunklab.chunk;

import chunklab.Internal;
import chunklab.exec.Futures;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.NbtException;
import chunklab.nbt.Tag;
import chunklab.pyramid.ChunkStatus;
import chunklab.region.Fault;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A chunk between memory and NBT. On the way out the server thread copies and a worker encodes; on the way in a worker
 * parses and the server thread takes the chunk. The layout is 26.2's.
 */
@Internal
public final class ChunkSnapshot {
    /** The number by which a saved chunk says that it is in the layout of 26.2. */
    public static final int DATA_VERSION = 4903;

    /** The key that says that a chunk's light is right. Paper goes by its being there, and saves it as 0. */
    public static final String LIT = "isLightOn";

    /** With the light's key goes Paper's mark on it, which would make Paper take any light of ours for its own. */
    private static final List<String> MODELLED_KEYS = List.of(
            "sections", "Heightmaps", "structures", "entities", "block_entities", LIT, "starlight.light_version");

    private static final String NEEDS_UPGRADE = "it is in a layout from before 1.18, and needs an upgrade";

    private final ChunkAccess copy;

    /** Later changes to the chunk do not reach the snapshot. */
    public ChunkSnapshot(ChunkAccess chunk) {
        this.copy = new ChunkAccess(chunk);
    }

    /** Throws IllegalStateException if the chunk {@linkplain ChunkAccess#isTooNewToSave is too new}. */
    public CompoundTag toTag() {
        int version = copy.dataVersion();
        if (version > DATA_VERSION) {
            throw new IllegalStateException("chunk " + copy.pos() + " cannot be saved: " + tooNew(version));
        }
        List<CompoundTag> sectionTags = new ArrayList<>(copy.lightOnlySections);
        for (int y = copy.minY(); copy.contains(y); y += 16) {
            sectionTags.add(copy.at(y).toTag(y >> 4));
        }
        sectionTags.sort(Comparator.comparing(section -> section.getInt("Y").orElseThrow()));

        ListTag none = ListTag.of(List.of());
        CompoundTag tag = new CompoundTag()
                .put("LastUpdate", new Tag.LongTag(0))
                .put("InhabitedTime", new Tag.LongTag(0))
                .put("block_entities", ListTag.of(copy.blockEntities))
                .put("block_ticks", none)
                .put("fluid_ticks", none)
                .put("PostProcessing", ListTag.of(Collections.nCopies(copy.height() / 16, none)));
        copy.otherTags.forEach(tag::put);
        // An older game may not know today's name for the same status.
        String status = tag.getString("Status")
                .filter(name ->
                        version < DATA_VERSION && ChunkStatus.ofSavedName(name).equals(Optional.of(copy.status)))
                .orElse(copy.status.savedName());
        tag.putInt("DataVersion", version)
                .putInt("xPos", copy.pos().x())
                .putInt("yPos", copy.minSection)
                .putInt("zPos", copy.pos().z())
                .putString("Status", status)
                .put("sections", ListTag.of(sectionTags))
                .put("Heightmaps", copy.heightmapsTag())
                .put("structures", structuresTag());
        if (copy.lit) {
            tag.putByte(LIT, 1);
        }
        if (copy.status != ChunkStatus.FULL || !copy.entities.isEmpty()) {
            tag.put("entities", ListTag.of(copy.entities));
        }
        return tag;
    }

    /**
     * Takes over the arrays of {@code tag}.
     *
     * @param height for a chunk that does not show its own
     * @throws IOException a {@link Fault.Found} if it is damaged, and any other if it may be sound but is in a layout
     *     that is not modelled here
     */
    public static ChunkAccess parse(ChunkPos pos, CompoundTag tag, WorldHeight height) throws IOException {
        return ifKnownLayout(tag, chunk -> parseModelled(pos, chunk, height));
    }

    /**
     * Runs a parser of chunks, entities or points of interest. If it fails on a tag from a newer game, the tag may well
     * be sound, so the error is a plain IOException and not one that means damage.
     */
    public static <T> T ifKnownLayout(CompoundTag tag, Futures.IOFunction<CompoundTag, T> parser) throws IOException {
        try {
            return parser.apply(tag);
        } catch (NbtException | Fault.Found unexpected) {
            int version = tag.getInt("DataVersion").orElse(0);
            throw version > DATA_VERSION
                    ? new IOException(tooNew(version) + ", and " + unexpected.getMessage(), unexpected)
                    : unexpected;
        }
    }

    private static String tooNew(int version) {
        return "its DataVersion, " + version + ", is newer than the layout of " + DATA_VERSION + " that is modelled";
    }

    /** Of a chunk's tag, or of a scan of its {@code Status}. A status that is not known, such as a mod's, is no damage. */
    public static ChunkStatus status(CompoundTag chunk) throws IOException {
        String name = LoadRules.statusIn(chunk);
        return ChunkStatus.ofSavedName(name)
                .orElseThrow(() -> new IOException("its status, " + name + ", is not one that is modelled"));
    }

    private static ChunkAccess parseModelled(ChunkPos pos, CompoundTag tag, WorldHeight height) throws IOException {
        RecordedPosition.checkIs(pos, tag);
        boolean old = tag.getInt("DataVersion").orElse(0) < RecordedPosition.FIRST_WITHOUT_LEVEL;
        try {
            LoadRules.checkSince1_18(tag);
        } catch (Fault.Found found) {
            throw old ? new IOException(NEEDS_UPGRADE, found) : found;
        }
        if (tag.get("Sections") != null || (old && tag.get("Level") != null)) {
            throw new IOException(NEEDS_UPGRADE);
        }
        ChunkStatus status = status(tag);
        ChunkAccess chunk = SavedSections.parse(pos, tag, height);
        chunk.status = status;
        chunk.lit = tag.getInt(LIT).orElse(0) != 0;
        chunk.savedAsLit = tag.get(LIT) != null;
        chunk.entities = tag.getCompounds("entities");
        chunk.blockEntities = tag.getCompounds("block_entities");
        chunk.starts = structureStarts(tag);
        chunk.references = structureReferences(tag);
        chunk.otherTags = tag.shallowCopy();
        MODELLED_KEYS.forEach(chunk.otherTags::remove);
        return chunk;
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
        copy.starts.forEach(starts::put);
        CompoundTag references = new CompoundTag();
        copy.references.forEach((id, chunks) -> references.put(
                id,
                new Tag.LongArrayTag(chunks.stream().mapToLong(ChunkPos::key).toArray())));
        return new CompoundTag().put("starts", starts).put("References", references);
    }
}
