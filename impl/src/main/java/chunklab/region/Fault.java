package chunklab.region;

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

    private static final class Failure extends IOException {
        private static final long serialVersionUID = 1L;

        private final Fault fault;

        Failure(Fault fault, String problem) {
            super(problem);
            this.fault = fault;
        }
    }

    /**
     * Whether only this library could not read it, and its own server may. Nothing should take such a chunk's place.
     */
    public boolean mayBeSound() {
        return this == CUSTOM_COMPRESSION || this == TOO_LARGE || this == UNREADABLE;
    }

    /** For a parser to throw. {@link RegionFile} adds the file and the chunk. */
    public IOException because(String problem) {
        return new Failure(this, problem);
    }

    /** Of whatever decompressing or parsing a payload has thrown. */
    static Fault of(IOException thrown) {
        if (thrown instanceof NbtException nbt) {
            return switch (nbt.kind()) {
                case MALFORMED -> BAD_NBT;
                case BAD_STRING -> BAD_STRING;
                case TOO_LARGE -> TOO_LARGE;
            };
        }
        return thrown instanceof Failure failure ? failure.fault : BAD_NBT;
    }
}
