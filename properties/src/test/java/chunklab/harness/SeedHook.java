package chunklab.harness;

import chunklab.sim.Fingerprint;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;
import net.jqwik.api.state.ActionChain;

/** Gives every property its seed and its tries, from {@code -Dchunklab.seed} and {@code -Dchunklab.tries}. */
public final class SeedHook implements AroundPropertyHook, AroundTryHook {
    static final Flags FLAGS = Flags.of(System.getProperties());

    /** The page shows it beside the check that asks. Mark that check {@link Seeded}, and the search runs it too. */
    public static long seed() {
        Tried.current().seeded = true;
        return FLAGS.seed();
    }

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
            throws Throwable {
        // Properties that share a generator should not all see the same inputs.
        context.attributes()
                .setSeed(Long.toString(Fingerprint.mix(
                        FLAGS.seed(), context.targetMethod().getName().hashCode())));
        if (context.targetMethod().getParameterCount() > 0
                && FLAGS.tries() > context.attributes().tries().orElse(100)) {
            context.attributes().setTries(FLAGS.tries());
        }
        PropertyExecutionResult result = property.execute();
        result.falsifiedParameters()
                .filter(input -> !input.isEmpty())
                .ifPresent(input -> Tried.current().shrunkInput =
                        input.stream().map(SeedHook::describe).collect(Collectors.joining()));
        return result;
    }

    /** A line for each parameter, and for each action of a chain. */
    private static String describe(Object parameter) {
        return parameter instanceof ActionChain<?> chain
                ? chain.transformations().stream()
                        .map(action -> "\n  then " + action)
                        .collect(Collectors.joining())
                : "\n  " + Arrays.deepToString(new Object[] {parameter}).replaceAll("^\\[|]$", "");
    }

    @Override
    public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor aTry, List<Object> parameters)
            throws Throwable {
        TryExecutionResult result = aTry.execute(parameters);
        if (!parameters.isEmpty() && !result.isInvalid()) {
            Tried.count(1, Tried.CASE);
        }
        Reaches reaches = context.targetMethod().getAnnotation(Reaches.class);
        Tried.current()
                .endTry(reaches == null ? List.of() : List.of(reaches.value().getEnumConstants()));
        Tried.current().failed |= result.isFalsified();
        return result;
    }
}
