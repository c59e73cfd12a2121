import { Anchor, Copy, Crosshair, Ruler, SquareDashed, Unlink } from "lucide-preact";
import type { JSX } from "preact";
import type { Vector } from "../../../base/vector.ts";
import { ORIGIN, pointAt, scale } from "../../../base/vector.ts";
import { isSpringModel, newPartProperties, springModel } from "../../../scene/kinds/spring-model.ts";
import { number, vector } from "../../../scene/property.ts";
import { Button, PropertyFields, Section } from "../../controls/index.ts";
import type { Action } from "../../feature.ts";
import { edit, selectedEntities } from "../../state.ts";
import { actOnChosen, choose, chosenIndices, currentModel, latestMassIds } from "./chosen.ts";

const SHOWN_SECTIONS = ["Forces", "Walls", "Solver"];

const modelProperties = Object.fromEntries(
  Object.entries(springModel.properties).filter(([, { section }]) => SHOWN_SECTIONS.includes(section ?? "")),
);

const massProperties = {
  mass: number(1, { range: newPartProperties.mass.range, help: "The size of each selected mass." }),
  elasticity: number(1, { help: "The share of its speed that it keeps in a bounce." }),
};

const motionProperties = {
  velocity: vector(ORIGIN, { unit: "m/s", help: "How fast each selected mass moves." }),
};

const springProperties = {
  stiffness: number(1, { help: "Force for each unit of stretch." }),
  damping: number(1, { help: "Force for each unit of stretching speed." }),
  restLength: number(1, { help: "The length at which a spring is slack, in the model's units." }),
};

const hasMasses = (): boolean => chosenIndices.value.length > 0;
const areFixed = (): boolean =>
  hasMasses() && chosenIndices.value.every((mass) => currentModel.value?.isFixed[mass]);
const isCenter = (): boolean =>
  hasMasses() && chosenIndices.value[0] === currentModel.value?.model.centerMass;

/** The springs that have both ends selected. */
function chosenSprings(): number[] {
  const [model, chosen] = [currentModel.value?.model, new Set(chosenIndices.value)];
  if (!model) return [];
  return [...model.restLengths.keys()].filter(
    (spring) => chosen.has(model.springs[2 * spring]) && chosen.has(model.springs[2 * spring + 1]),
  );
}

function chosenVelocities(): { velocity: Vector }[] {
  const model = selectedEntities.value.find(isSpringModel);
  if (!model) return [{ velocity: ORIGIN }];
  const unit = model.metresPerUnit / model.secondsPerUnit;
  return chosenIndices.value.map((mass) => ({ velocity: scale(pointAt(model.velocities, mass), unit) }));
}

const hasSprings = (): boolean => chosenSprings().length > 0;

async function duplicate(): Promise<void> {
  const model = currentModel.value?.model;
  if (!model) return;
  await actOnChosen({ type: "duplicate" });
  choose(model.id, (await latestMassIds(model.id)).slice(model.massIds.length));
}

const selectAll: Action = {
  label: "Select all masses",
  icon: SquareDashed,
  isEnabled: () => currentModel.value !== undefined,
  run: () => currentModel.value && choose(currentModel.value.model.id, currentModel.value.model.massIds),
};

export const massActions: readonly Action[] = [
  selectAll,
  {
    label: "Fix masses",
    icon: Anchor,
    isEnabled: hasMasses,
    isChecked: areFixed,
    run: () => actOnChosen({ type: "change", fixed: !areFixed() }),
  },
  {
    label: "Set rest lengths",
    icon: Ruler,
    isEnabled: hasSprings,
    run: () => actOnChosen({ type: "relax" }),
  },
  { label: "Unlink masses", icon: Unlink, isEnabled: hasSprings, run: () => actOnChosen({ type: "unlink" }) },
  {
    label: "Make the centre",
    icon: Crosshair,
    isEnabled: () => chosenIndices.value.length === 1,
    isChecked: isCenter,
    run: () => actOnChosen({ type: "center", ...(isCenter() && { masses: [] }) }),
  },
  { label: "Duplicate masses", icon: Copy, isEnabled: hasMasses, run: duplicate },
];

/** The selected masses, and the springs between them. */
export function ChosenFields(): JSX.Element | null {
  const model = currentModel.value?.model;
  if (!hasMasses()) return null;
  const masses = chosenIndices.value.map((mass) => ({
    mass: model?.masses[mass],
    elasticity: model?.elasticities[mass],
  }));
  const springs = chosenSprings().map((spring) => ({
    stiffness: model?.stiffnesses[spring],
    damping: model?.dampings[spring],
    restLength: model?.restLengths[spring],
  }));
  const onChange = (values: object, continues: boolean): unknown =>
    actOnChosen({ type: "change", ...values }, continues);
  return (
    <>
      <PropertyFields properties={massProperties} values={masses} onChange={onChange} />
      <PropertyFields
        properties={motionProperties}
        values={chosenVelocities()}
        onChange={(values, continues) => actOnChosen({ type: "throw", ...values }, continues)}
      />
      {springs.length > 0 && (
        <PropertyFields properties={springProperties} values={springs} onChange={onChange} />
      )}
      <div class="mass-actions">
        {massActions.map(({ label, icon, isEnabled, isChecked, run }) => (
          <Button
            key={label}
            label={label}
            icon={icon}
            isDisabled={!isEnabled?.()}
            isPressed={isChecked?.()}
            onClick={run}
          />
        ))}
      </div>
    </>
  );
}

export function SpringPanel(): JSX.Element {
  const model = currentModel.value?.model;
  if (!model)
    return (
      <p class="hint">
        There is no spring model yet. Add masses (M), link them (Shift+M), or open an .xsp file.
      </p>
    );
  return (
    <>
      <p class="hint">
        Masses: {model.masses.length}. Springs: {model.restLengths.length}. Numbers here are in the model's
        own units.
      </p>
      {hasMasses() && (
        <Section title="Selected masses">
          <ChosenFields />
        </Section>
      )}
      <PropertyFields
        properties={modelProperties}
        values={model}
        onChange={(values, continues) => edit({ type: "set", ids: [model.id], values }, continues)}
      />
    </>
  );
}
