package chunklab.harness;

import chunklab.sim.Fingerprint;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;

/** Gives every property its seed and its tries, from {@code -Dchunklab.seed} and {@code -Dchunklab.tries}. */
public final class SeedHook implements AroundPropertyHook, AroundTryHook {
    public static final long SEED = Long.parseLong(System.getProperty("chunklab.seed", "1"));

    static final class Notes {
        long tries;
        boolean random;
        boolean failed;
        String shrunkInput = "";
    }

    /** By class and method name. */
    static final Map<String, Notes> RECORDS = new ConcurrentHashMap<>();

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
            throws Throwable {
        Notes record = recordOf(context.containerClass(), context.targetMethod().getName());
        record.random = context.targetMethod().getParameterCount() > 0;
        // Properties that share a generator should not all see the same inputs.
        context.attributes()
                .setSeed(Long.toString(
                        Fingerprint.mix(SEED, context.targetMethod().getName().hashCode())));
        int atLeast = Integer.parseInt(System.getProperty("chunklab.tries", "0"));
        if (record.random && atLeast > context.attributes().tries().orElse(100)) {
            context.attributes().setTries(atLeast);
        }
        PropertyExecutionResult result = property.execute();
        result.falsifiedParameters().ifPresent(input -> record.shrunkInput = Arrays.deepToString(input.toArray()));
        return result;
    }

    @Override
    public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor aTry, List<Object> parameters)
            throws Throwable {
        Notes record = recordOf(context.containerClass(), context.targetMethod().getName());
        TryExecutionResult result = aTry.execute(parameters);
        // What follows the first failure is shrinking.
        record.tries += record.failed || result.isInvalid() ? 0 : 1;
        record.failed |= result.isFalsified();
        return result;
    }

    private static Notes recordOf(Class<?> type, String method) {
        return RECORDS.computeIfAbsent(type.getName() + "#" + method, key -> new Notes());
    }
}
