package chunklab.tune.logs;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a log stands in time, by its name alone: copying a folder changes its files' own dates. */
record LogName(Optional<LocalDate> day, int number) {
    /** A log with no date is the newest. */
    static final Comparator<LogName> OLDEST_FIRST = Comparator.<LogName, LocalDate>comparing(
                    name -> name.day.orElse(LocalDate.MAX))
            .thenComparingInt(LogName::number);

    private static final Pattern DATED = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:-(\\d{1,9}))?\\.log(\\.gz)?");
    private static final LogName UNDATED = new LogName(Optional.empty(), 0);

    static LogName of(Path file) {
        Matcher dated = DATED.matcher(String.valueOf(file.getFileName()));
        try {
            return dated.matches()
                    ? new LogName(
                            Optional.of(LocalDate.parse(dated.group(1))),
                            Integer.parseInt(Objects.requireNonNullElse(dated.group(2), "0")))
                    : UNDATED;
        } catch (DateTimeParseException noSuchDay) {
            return UNDATED;
        }
    }
}
