package chunklab.reports.records;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How one check of the conformance kit ended. */
public enum CheckVerdict {
    /** It did what the game would. */
    PASS,
    /** It refused and harmed nothing, lacks what it never claimed, or is off the format in a way that the game forgives. */
    GAP,
    FAIL,
    NOT_RUN;

    @JsonValue
    public String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
