const BRIEF = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export const brief = (number: number): string => BRIEF.format(number);

export const whole = (number: number): string => Math.round(number).toLocaleString("en-US");
