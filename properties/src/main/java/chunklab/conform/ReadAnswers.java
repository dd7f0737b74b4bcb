package chunklab.conform;

import chunklab.conform.SlotContent.Health;
import chunklab.grid.ChunkPos;
import java.util.Optional;
import java.util.function.Consumer;

/** The verdict on each of the three answers to a read. */
record ReadAnswers(ExpectedFolder expected, ChunkPos chunk, Consumer<Complaint> remarks) {
    /** Returns a name for what was given. */
    String gave(byte[] nbt) {
        Optional<MadeChunk> version = expected.allowed(chunk, nbt);
        if (version.isEmpty()) {
            remark(Symptom.WRONG_DATA, "as " + expected.describeWrong(chunk, nbt));
            return "wrong data";
        } else if (nbt.length > version.get().nbt.length && !expected.mayBe(chunk, Health.DAMAGED)) {
            remark(Symptom.OFF_FORMAT, "rightly, but gave other bytes after the end of its NBT");
        }
        return version.get().toString();
    }

    void absent() {
        if (expected.mayBe(chunk, Health.ABSENT)) {
            return;
        } else if (!expected.mayBe(chunk, Health.SOUND) || isUnreadable() || expected.mayBe(chunk, Health.IRREGULAR)) {
            remark(Symptom.DAMAGE_CALLED_ABSENT, "as absent, so its caller cannot tell that something is there");
        } else {
            remark(Symptom.SOUND_CHUNK_CALLED_ABSENT, "as absent, though it is " + expected.describe(chunk));
        }
    }

    /** To refuse is the right answer for what the game cannot read either. */
    boolean isUnreadable() {
        return expected.mayBe(chunk, Health.DAMAGED) || expected.mayBe(chunk, Health.FOREIGN);
    }

    private void remark(Symptom symptom, String how) {
        remarks.accept(new Complaint(symptom, "The driver read chunk " + chunk + " " + how + ".", chunk));
    }
}
