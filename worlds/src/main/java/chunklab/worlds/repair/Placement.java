package chunklab.worlds.repair;

import chunklab.nbt.Nbt;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.util.BitSet;

/**
 * A version that is to take a slot.
 *
 * @param leftOut its entities that exist elsewhere, as {@link SavedEntities} numbers them
 * @param provisional whether a backup may yet have a better one
 */
record Placement(Candidate winner, BitSet leftOut, boolean provisional, boolean mayBeOlder) {
    Payload payload() throws IOException {
        Copy copy = winner.copy();
        return leftOut.isEmpty()
                ? copy.payload()
                : Payload.compress(editedNbt(), copy.extent().compression(), DeflateEngine.JDK);
    }

    int digest() throws IOException {
        if (leftOut.isEmpty()) {
            return winner.copy().digest();
        }
        byte[] nbt = editedNbt();
        return Copy.digestOf(nbt, nbt.length);
    }

    /** What follows its stream in the file. */
    byte[] trailer() throws IOException {
        return provisional ? new Provisional(winner.origin(), winner.savedAt()).after(digest()) : new byte[0];
    }

    /** Whether it is a guess at a chunk's entities, every one of which has turned up elsewhere. */
    boolean isDeserted() throws IOException {
        return !leftOut.isEmpty()
                && !winner.copy().says().terrain()
                && winner.savedAt() == Candidate.LATEST
                && leftOut.cardinality() == SavedEntities.in(winner.copy()).size();
    }

    private byte[] editedNbt() throws IOException {
        return Nbt.write(SavedEntities.without(winner.copy().extent().read().parse(Copy.ENGINE, Nbt::read), leftOut));
    }
}
