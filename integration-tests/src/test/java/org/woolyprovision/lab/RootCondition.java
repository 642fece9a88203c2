package org.woolyprovision.lab;

import com.sun.security.auth.module.UnixSystem;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

final class RootCondition implements ExecutionCondition {

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (System.getProperty("os.name").equals("Linux") && new UnixSystem().getUid() == 0) {
            return ConditionEvaluationResult.enabled("running as root");
        }
        String reason = context.getRequiredTestClass().getSimpleName()
                + context.getTestMethod().map(method -> "." + method.getName()).orElse("")
                + " boots the lab, which needs root on Linux. Run: sudo scripts/test";
        if ("true".equals(System.getenv("CI"))) {
            throw new IllegalStateException("CI=true allows no skipped test. " + reason);
        }
        // Failsafe counts skipped tests, but does not print why.
        System.err.println("SKIPPED: " + reason);
        return ConditionEvaluationResult.disabled(reason);
    }
}
