package chunklab.tune.logs;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A table of how messages begin, and what each means. The first that fits wins. */
final class Messages<T> {
    record Row<T>(T meaning, Pattern pattern) {}

    record Match<T>(T meaning, Matcher matcher) {
        /** Empty too if this row's pattern has no such group. */
        Optional<String> group(String name) {
            return matcher.pattern().pattern().contains("?<" + name + ">")
                    ? Optional.ofNullable(matcher.group(name))
                    : Optional.empty();
        }

        Optional<Integer> number(String name) {
            return group(name).map(Integer::valueOf);
        }
    }

    private final List<Row<T>> rows;

    /** Nearly every line fits no row, and one pattern finds that out several times as fast as many. */
    private final Pattern anyRow;

    Messages(List<Row<T>> rows) {
        this.rows = rows;
        this.anyRow = Pattern.compile(rows.stream()
                .map(row -> row.pattern.pattern().replaceAll("\\?<\\w+>", "?:"))
                .collect(Collectors.joining("|")));
    }

    static <T> Row<T> row(T meaning, String pattern) {
        return new Row<>(meaning, Pattern.compile(pattern));
    }

    Optional<Match<T>> match(String message) {
        for (Row<T> row : anyRow.matcher(message).lookingAt() ? rows : List.<Row<T>>of()) {
            Matcher matcher = row.pattern.matcher(message);
            if (matcher.lookingAt()) {
                return Optional.of(new Match<>(row.meaning, matcher));
            }
        }
        return Optional.empty();
    }
}
