package chunklab.conform;

import java.time.Duration;

/** The driver hung, died or broke the protocol. The message goes on from "the driver". */
final class DriverLost extends Exception {
    private static final long serialVersionUID = 1;

    final Symptom symptom;

    DriverLost(Symptom symptom, String what) {
        super(what);
        this.symptom = symptom;
    }

    static DriverLost nonsense(String line) {
        return new DriverLost(
                Symptom.NONSENSE,
                "printed " + Complaint.quote(line)
                        + ", which is no answer to that; anything else belongs on standard error");
    }

    static DriverLost hang(Duration waited) {
        return new DriverLost(Symptom.HANG, "gave no answer in " + Math.max(1, waited.toSeconds()) + " s");
    }
}
