// What the embed view says.

export const chinese = {
  badOption: (name, allowed) => `網址中的 ${name} 沒有採用。可用的值：${allowed}。`,
};

export const english = {
  badOption: (name, allowed) => `“${name}” in the address was not used. It can be: ${allowed}.`,
};
