#!/usr/bin/env node
import { runProgram } from "@opal/cli";
import { bridgeCommands } from "./cli/commands.ts";

void runProgram("opal-bridge", "Keeps coding agents resident and drives them over HTTP.", bridgeCommands);
