package chunklab.chunk;

import chunklab.Internal;
import chunklab.exec.Futures;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Tag;
import chunklab.region.Fault;
import chunklab.region.RecordedPosition;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;

/**
 * Whether the game can load terrain whose NBT is whole. A level and a survey both ask here, which the property
 * {@code aLevelRefusesAChunkAsDamagedExactlyWhenASurveyNamesIt} holds them to.
 */
@Internal
public final class LoadRules {
    /** The DataVersion of 26.3. A newer game may have other rules. */
    public static final int NEWEST_KNOWN = 5023;

    /** All that a scan must pick for {@link #check}. */
    public static final List<String> FIELDS = List.of("DataVersion", "Status", "Level.Status", "sections");

    /** No rule looks at a block's properties, which are most of the tags in a section. */
    public static final String UNUSED_KEY = "Properties";

    /** The DataVersion of 1.13. */
    private static final int FIRST_WITH_STATUS = 1519;

    private LoadRules() {}

    /** Whether {@link #check} looks at the sections of terrain of this version. */
    public static boolean knowsSectionsOf(int dataVersion) {
        return dataVersion >= RecordedPosition.FIRST_WITHOUT_LEVEL && dataVersion <= NEWEST_KNOWN;
    }

    /** Paper ends its process when it loads terrain that is newer than the DataVersion, if any, in its level.dat. */
    public static void checkNotNewer(CompoundTag chunk, OptionalInt worldVersion) throws IOException {
        int version = chunk.getInt("DataVersion").orElse(0);
        int world = worldVersion.orElse(0);
        if (world > 0 && version > world) {
            throw Fault.NEWER_THAN_WORLD.because(
                    "its DataVersion, " + version + ", is above the " + world + " in its world's level.dat");
        }
    }

    /** Throws the {@link Fault} of a chunk, by those rules that its DataVersion is known to have. */
    public static void check(CompoundTag chunk) throws IOException {
        int version = chunk.getInt("DataVersion").orElse(0);
        if (knowsSectionsOf(version)) {
            checkSince1_18(chunk);
        } else if (version >= FIRST_WITH_STATUS && version <= NEWEST_KNOWN) {
            statusIn(chunk.getCompound("Level").orElseGet(CompoundTag::new));
        }
    }

    static void checkSince1_18(CompoundTag chunk) throws IOException {
        statusIn(chunk);
        for (CompoundTag section : chunk.getCompounds("sections")) {
            int y = section.getInt("Y").orElseThrow(() -> Fault.BAD_SECTION.because("a section has no Y"));
            if (y != (byte) y) {
                throw Fault.BAD_SECTION.because("it names a section at Y " + y);
            }
            try {
                checkSection(section);
            } catch (Fault.Found found) {
                throw found.fault().because("in section " + y + ", " + found.getMessage());
            }
        }
    }

    static String statusIn(CompoundTag body) throws IOException {
        return body.getString("Status").orElseThrow(() -> Fault.NO_STATUS.because("it has no Status"));
    }

    private static void checkSection(CompoundTag section) throws IOException {
        if (section.get("block_states") instanceof CompoundTag blocks) {
            checkPalette(PalettedContainer.Shape.BLOCKS, blocks, BlockState::nameOf);
        }
        if (section.get("biomes") instanceof CompoundTag biomes) {
            checkPalette(PalettedContainer.Shape.BIOMES, biomes, ChunkSection::biome);
        }
        for (LightKind kind : LightKind.values()) {
            if (section.get(kind.key) instanceof Tag.ByteArrayTag light && light.value().length != LightKind.BYTES) {
                throw Fault.BAD_LIGHT.because(kind.key + " has " + light.value().length + " bytes");
            }
        }
    }

    private static void checkPalette(
            PalettedContainer.Shape shape, CompoundTag container, Futures.IOFunction<Tag, String> name)
            throws IOException {
        List<Tag> palette = PalettedContainer.paletteOf(container);
        if (palette.isEmpty()) {
            throw Fault.BAD_PALETTE.because("the palette of " + shape + " is empty");
        }
        for (Tag entry : palette) {
            name.apply(entry);
        }
        if (palette.size() == 1) {
            return;
        }
        PackedInts indices = PalettedContainer.indicesOf(shape, container);
        int longs = PackedInts.wordsFor(indices.bits, shape.cells);
        if (indices.words.length != longs) {
            throw Fault.BAD_PALETTE.because(
                    palette.size() + " kinds of " + shape + " take " + longs + " longs, not " + indices.words.length);
        } else if (!indices.areAllBelow(palette.size(), shape.cells)) {
            throw Fault.BAD_PALETTE.because("an index is past the palette of " + palette.size() + " " + shape);
        }
    }
}
