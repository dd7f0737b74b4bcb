package chunklab.tune;

import chunklab.reports.Advice;
import java.util.Optional;

/**
 * One thing that a server lets its operator set.
 *
 * @param prefix what stands before the value in the line to paste
 * @param written the value in the file; empty if it is left to the default
 */
record Setting(String file, String prefix, Optional<String> written, String fallback) {
    String value() {
        return written.orElse(fallback);
    }

    Advice.Change to(Object value) {
        return new Advice.Change(file, written.orElse(fallback + ", by default"), prefix + value);
    }
}
