package chunklab.crash.program;

import chunklab.crash.Outcome;
import chunklab.crash.recording.Change;
import chunklab.sim.DiskView;
import java.util.Optional;

/** Says, for each call of a witness's story, whether the chunk is now at risk, and why. */
record CallRisks(ChunkPicture picture, Witness witness) {
    String before(Change first, DiskView visible) {
        return ofAKill(visible, first.origin().number() - 1).orElse("A kill now would do it no harm.");
    }

    String after(Change call, DiskView visible) {
        return ofAKill(visible, call.origin().number())
                .orElseGet(
                        () -> "The chunk " + picture.stateIn(visible) + ", so a kill would do no harm." + ofACut(call));
    }

    private Optional<String> ofAKill(DiskView visible, int moment) {
        Outcome outcome =
                picture.ledger().grade(witness.slot(), picture.region().read(visible, witness.slot()), moment);
        return Optional.of(outcome)
                .filter(Outcome::isViolation)
                .map(harm ->
                        "The chunk is at risk: it now " + picture.stateIn(visible) + ", and a kill would leave it so.");
    }

    private String ofACut(Change call) {
        if (witness.cut() == null) {
            return "";
        } else if (witness.missed().contains(call)) {
            return witness.landed().contains(call)
                    ? " But it is at risk: until this call is synced, a power cut can keep only some of its blocks."
                    : " But this call is not synced, so a power cut can drop it and keep later ones.";
        }
        return witness.missed().stream()
                .filter(missed -> Change.IN_ORDER.compare(missed, call) < 0)
                .findFirst()
                .map(missed -> " But it is at risk: nothing has synced " + Stories.callOf(missed)
                        + ", so the disk may keep this call without that one.")
                .orElse(" A power cut from now on may keep this call.");
    }
}
