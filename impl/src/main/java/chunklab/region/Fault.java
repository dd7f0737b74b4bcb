package chunklab.region;

import chunklab.Internal;
import chunklab.nbt.NbtException;
import java.io.IOException;

/** Why a chunk is damaged. Later releases may add to these. */
public enum Fault {
    /** Its entry points into the header, or has a count of 0. */
    BAD_ENTRY,
    /** The file ends before its record does. */
    PAST_END,
    BAD_LENGTH,
    UNKNOWN_COMPRESSION,
    /** A mod's compression, which only that mod reads. */
    CUSTOM_COMPRESSION,
    MISSING_SIDECAR,
    /** Its stream ends before its NBT does. */
    CUT_SHORT,
    /** Its stream does not decode, or fails its checksum. */
    GARBLED,
    BAD_NBT,
    /** A string is not modified UTF-8, as when a character is written in four bytes. */
    BAD_STRING,
    /** Past a limit of this library. The game may well load it. */
    TOO_LARGE,
    /** Terrain without a {@code Status}, over which the game generates afresh. */
    NO_STATUS,
    /** A section does not say at which height it lies. */
    BAD_SECTION,
    /** A palette of blocks or biomes is empty or has a nameless entry, or its indices do not fit it. */
    BAD_PALETTE,
    /** An array of light does not have 2,048 bytes. */
    BAD_LIGHT,
    /** A newer game than its world's saved it. That game loads it, and the world's own may stop at it. */
    NEWER_THAN_WORLD,
    WRONG_SLOT,
    SHARED_SECTOR,
    /** The file ends inside its header. */
    CUT_HEADER,
    /** The header lists no chunk, above records that are whole. */
    WIPED_HEADER,
    /** The header is all zeros, and nothing below it is a record. */
    ZEROED,
    /** The disk would not give the bytes. */
    UNREADABLE;

    /** A fault that has yet to be given its file and its chunk. */
    @Internal
    public static final class Found extends IOException {
        private static final long serialVersionUID = 1L;

        private final Fault fault;

        private Found(Fault fault, String problem) {
            super(problem);
            this.fault = fault;
        }

        public Fault fault() {
            return fault;
        }
    }

    /** Whether its own server, or a newer one, may load it. Nothing should take such a chunk's place. */
    public boolean mayBeSound() {
        return this == CUSTOM_COMPRESSION || this == TOO_LARGE || this == UNREADABLE || this == NEWER_THAN_WORLD;
    }

    /** For a parser to throw. {@link RegionFile} adds the file and the chunk. */
    public IOException because(String problem) {
        return new Found(this, problem);
    }

    /** Of whatever decompressing or parsing a payload has thrown. */
    @Internal
    public static Fault of(IOException thrown) {
        if (thrown instanceof NbtException nbt) {
            return switch (nbt.kind()) {
                case MALFORMED -> BAD_NBT;
                case BAD_STRING -> BAD_STRING;
                case TOO_LARGE -> TOO_LARGE;
            };
        }
        return thrown instanceof Found found ? found.fault : BAD_NBT;
    }
}
