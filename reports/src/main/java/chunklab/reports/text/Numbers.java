package chunklab.reports.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers in words, the same in every locale. */
public final class Numbers {
    private static final List<String> TIME_UNITS = List.of("ns", "µs", "ms", "s");

    private Numbers() {}

    /** Three significant digits. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return "?";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
        return Math.abs(value) >= 100
                ? count(rounded.longValue())
                : rounded.stripTrailingZeros().toPlainString();
    }

    public static String range(double low, double high) {
        return number(low) + " to " + number(high);
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Such as "1 worker" and "2 workers". */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, Math.abs(share) < 0.095 ? "%.1f%%" : "%.0f%%", 100 * share);
    }

    /** Of something that there can be several of, such as a core: "under 0.1%", "4.2%" or "1,200%". */
    public static String share(double share) {
        return share < 0.001 ? "under 0.1%" : share < 1 ? percent(share) : number(100 * share) + "%";
    }

    /** Such as "29% larger", from one size over another. */
    public static String larger(double times) {
        return percent(Math.abs(times - 1)) + (times < 1 ? " smaller" : " larger");
    }

    public static String change(double share) {
        return (share > -0.0005 ? "+" : "-") + percent(Math.abs(share));
    }

    /** In powers of 1,000. */
    public static String bytes(double bytes) {
        List<String> units = List.of("B", "KB", "MB", "GB", "TB");
        int unit = (int) Math.max(0, Math.min(units.size() - 1, Math.log10(Math.max(1, bytes)) / 3));
        return number(bytes / Math.pow(1000, unit)) + " " + units.get(unit);
    }

    /** In the unit, from ns to s, that keeps the number short. */
    public static String time(double micros) {
        int unit = timeUnit(micros);
        return number(micros / Math.pow(1000, unit - 1)) + " " + TIME_UNITS.get(unit);
    }

    /** Such as "1.2 ± 0.05 ms". */
    public static String time(double micros, double error) {
        return time(micros).replace(" ", " ± " + number(error / Math.pow(1000, timeUnit(micros) - 1)) + " ");
    }

    private static int timeUnit(double micros) {
        return micros < 0.9995 ? 0 : micros < 999.5 ? 1 : micros < 999_500 ? 2 : 3;
    }

    public static String duration(double seconds) {
        if (seconds < 120) {
            return number(seconds) + " s";
        }
        return seconds < 61 * 60 ? number(seconds / 60) + " minutes" : number(seconds / 3600) + " hours";
    }
}
