package org.woolyprovision.engine.saved;

import java.util.List;

/** One way in which a plan is stale. {@code hosts} is empty where it is about the control machine. */
public record Difference(List<String> hosts, String text) {}
