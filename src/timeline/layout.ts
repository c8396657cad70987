import { ACT_CHANNELS } from "./channels.js";
import { isLeaf, widthOf, type ChannelSpec, type LabelSpec, type SpecGroup } from "./spec.js";

export type Offsets<Group> = {
  readonly [
    Name in keyof Group as Group[Name] extends LabelSpec ? never : Name
  ]: Group[Name] extends ChannelSpec ? number : Offsets<Group[Name]>;
};

export interface Slot {
  /** Such as `"air.wind.speed"`. */
  name: string;
  offset: number;
  width: number;
  spec: ChannelSpec;
}

/** Lays a group's channels end to end in one array of numbers, from `first`. */
export function layOut<Group extends SpecGroup>(
  root: Group,
  first = 0,
): { offsets: Offsets<Group>; slots: Slot[]; end: number } {
  const slots: Slot[] = [];
  let end = first;
  function layOutGroup(group: SpecGroup, prefix: string): object {
    const entries: [string, unknown][] = [];
    for (const [name, node] of Object.entries(group)) {
      if (!isLeaf(node)) {
        entries.push([name, layOutGroup(node, `${prefix}${name}.`)]);
      } else if (node.kind !== "label") {
        const width = widthOf(node);
        slots.push({ name: prefix + name, offset: end, width, spec: node });
        entries.push([name, end]);
        end += width;
      }
    }
    return Object.fromEntries(entries);
  }
  const offsets = layOutGroup(root, "") as Offsets<Group>;
  return { offsets, slots, end };
}

const layout = layOut(ACT_CHANNELS);

/** Where each of an act's channels lies in a state's `values`: `values[CH.air.sightline]`. */
export const CH = layout.offsets;
export const ACT_SLOTS: readonly Slot[] = layout.slots;
export const ACT_WIDTH = layout.end;
