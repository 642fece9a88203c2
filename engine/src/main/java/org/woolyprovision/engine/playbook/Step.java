package org.woolyprovision.engine.playbook;

/** One entry of a task list. Imports and listed roles are replaced by their steps at load. */
public sealed interface Step permits Task, Block, Include, Meta {}
