package chunklab.ticket;

/**
 * A reason to keep chunks loaded.
 *
 * @param timeoutTicks how long its tickets last; 0 for until they are removed
 */
public record TicketType(String name, int timeoutTicks) {
    public static final TicketType FORCED = new TicketType("forced", 0);

    public TicketType {
        if (timeoutTicks < 0) {
            throw new IllegalArgumentException("a timeout cannot be " + timeoutTicks + " ticks");
        }
    }
}
